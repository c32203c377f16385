import { numberColumn, type Rows } from '../columns/column.js';
import { checkpointEvery, newNumbers } from '../columns/execution.js';
import { groupRows, membersOf, rowsOfGroup } from '../columns/groups.js';
import { readColumn, readings } from '../columns/readings.js';
import { readerOf, type Table, withFields } from '../columns/table.js';
import type { Prediction } from '../query.js';
import { finiteOrNaN } from '../values/index.js';
import { LeastSquares } from './least-squares.js';

/** A row's terms after the intercept, any of them not finite where the method cannot use the row. */
type Terms = (row: number) => number[];

export function applyPredict(table: Table, predictions: readonly Prediction[]): Table {
  return predictions.reduce(addPrediction, table);
}

export function fieldsReadByPrediction({ field, on, groupby = [] }: Prediction): string[] {
  return [field, ...[on].flat(), ...groupby];
}

function addPrediction(table: Table, prediction: Prediction): Table {
  const { field, on, as, groupby = [], method } = prediction;
  const numbersOf = (name: string): Float64Array => readColumn(table.read(name), readings.strictNumber);
  const targets = numbersOf(field);
  const predictors = [on].flat().map(numbersOf);
  const groups = groupRows(
    groupby.map((name) => table.read(name)),
    table.rowCount,
    'apart',
  );
  const members = membersOf(groups);
  const fitsLogarithm = method === 'exp' || method === 'pow';
  const fitted = newNumbers(table.rowCount);

  for (let id = 0; id < groups.count; id++) {
    const rows = rowsOfGroup(members, id);
    const known = rows.filter((row) => !Number.isNaN(targets[row]));
    const termsOf = termsFor(prediction, predictors, known);
    const fit = new LeastSquares();
    for (const row of known) {
      checkpointEvery(row);
      const target = targets[row]!;
      fit.add([1, ...termsOf(row)], fitsLogarithm ? Math.log(target) : target, method === 'exp' ? target : 1);
    }
    const estimate = fit.solve();
    for (const row of rows) {
      checkpointEvery(row);
      const value = finiteOrNaN(estimate([1, ...termsOf(row)]));
      fitted[row] = fitsLogarithm ? finiteOrNaN(Math.exp(value)) : value;
    }
  }
  return withFields(table, new Map([[as, readerOf(numberColumn(fitted))]]));
}

function termsFor(
  { method = 'linear', order = 3 }: Prediction,
  predictors: Float64Array[],
  known: Rows,
): Terms {
  const xs = predictors[0]!;
  if (method === 'log' || method === 'pow') return (row) => [Math.log(xs[row]!)];
  const scaled = predictors.map((numbers) => standardise(numbers, known));
  if (method === 'linear' || method === 'exp') return (row) => scaled.map((scale) => scale(row));
  const length = method === 'quad' ? 2 : order;
  return (row) => Array.from({ length }, (_, power) => scaled[0]!(row) ** (power + 1));
}

/** Centring and scaling leave the fitted values as they are, and keep predictors such as epoch times solvable. */
function standardise(numbers: Float64Array, known: Rows): (row: number) => number {
  const usable = known.filter((row) => !Number.isNaN(numbers[row]));
  const centre = usable.reduce((sum, row) => sum + numbers[row]!, 0) / usable.length;
  const spread = usable.reduce((most, row) => Math.max(most, Math.abs(numbers[row]! - centre)), 0);
  return (row) => (numbers[row]! - centre) / (spread || 1);
}
