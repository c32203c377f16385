import { type Column, valueAt } from '../columns/column.js';
import { charge, checkpointEvery } from '../columns/execution.js';
import { readColumn, readings } from '../columns/readings.js';
import { setField } from '../columns/rows.js';
import type { Table } from '../columns/table.js';
import { limits } from '../limits.js';
import { QueryError } from '../query-error.js';
import type { Row, TemporalSeries, Value } from '../query.js';
import { compareBytewise, isObject, isStructured, looseNumber, textOf } from '../values/index.js';

const MAP_PROPERTIES = 64;
const POINT_BYTES = 512;

type Metric = Record<'metric' | 'metric-group' | 'metric-name' | 'metric-kind' | 'metric-key', string>;
type FieldOfRow = (field: string | undefined) => Value;

export interface Point {
  number: number;
  time: string;
  instant: number;
  series: string;
  value: number;
  metric: Metric;
  carried: Row;
  fieldOfRow: FieldOfRow;
}

export function fieldsReadByTemporalSeries(series: TemporalSeries): string[] {
  return [
    series.time,
    series.series,
    series.link,
    ...(series.carry ?? []),
    ...(series['point-carry'] ?? []),
    ...(series.measures ?? []).flatMap(({ field, key }) => [field, key]),
    ...(series.maps ?? []).flatMap(({ field, definitions, group }) => [field, definitions, group]),
  ].filter((field) => field !== undefined);
}

export function pointsOf(table: Table, series: TemporalSeries): Point[] {
  const columns = new Map<string | undefined, Column>(
    fieldsReadByTemporalSeries(series).map((field) => [field, table.read(field)]),
  );
  const instants = readColumn(columns.get(series.time)!, readings.looseTime);
  const points: Point[] = [];
  instants.forEach((instant, row) => {
    checkpointEvery(row);
    if (Number.isNaN(instant)) return;
    const fieldOfRow: FieldOfRow = (field) =>
      field === undefined ? undefined : valueAt(columns.get(field)!, row);
    if (series['point-carry']?.some((field) => isStructured(fieldOfRow(field)))) {
      throw new QueryError(
        'A point-carry field holds a list or an object; carry only text, numbers and booleans.',
      );
    }
    for (const [metric, measured] of metricsOf(fieldOfRow, series)) {
      const value = looseNumber(measured) + 0;
      if (Number.isNaN(value)) continue;
      if (points.length === limits.answerRows) {
        throw new QueryError(
          `The temporal-series has more than ${limits.answerRows.toLocaleString('en')} points; filter or aggregate first.`,
        );
      }
      charge(POINT_BYTES);
      points.push({
        number: points.length,
        time: textOf(fieldOfRow(series.time)),
        instant,
        series: textOf(fieldOfRow(series.series)),
        value,
        metric,
        carried: pick(fieldOfRow, series.carry),
        fieldOfRow,
      });
    }
  });
  return points;
}

export function pick(fieldOfRow: FieldOfRow, fields: readonly string[] = []): Row {
  const row: Row = {};
  for (const field of fields) setField(row, field, fieldOfRow(field));
  return row;
}

function* metricsOf(
  fieldOfRow: FieldOfRow,
  { measures = [], maps = [] }: TemporalSeries,
): Generator<[Metric, Value]> {
  for (const { field, kind, key } of measures) {
    const name = textOf(fieldOfRow(key)) || field;
    yield [describe(name, name, name, kind, `${kind}:${name}`), fieldOfRow(field)];
  }
  for (const { field, kind, definitions, group: groupField } of maps) {
    const map = fieldOfRow(field);
    if (!isObject(map)) continue;
    const group = textOf(fieldOfRow(groupField)) || field;
    for (const property of Object.keys(map).sort(compareProperties).slice(0, MAP_PROPERTIES)) {
      const name = nameIn(fieldOfRow(definitions), property) || property;
      yield [describe(property, group, name, kind, `${kind}:${group}:${property}`), map[property]];
    }
  }
}

function describe(metric: string, group: string, name: string, kind: string, key: string): Metric {
  return { metric, 'metric-group': group, 'metric-name': name, 'metric-kind': kind, 'metric-key': key };
}

function nameIn(definitions: Value, id: string): string {
  if (!Array.isArray(definitions)) return '';
  return textOf(definitions.filter(isObject).findLast((definition) => textOf(definition.id) === id)?.name);
}

/** Array indexes first, as JavaScript lists them, then the rest bytewise. */
function compareProperties(a: string, b: string): number {
  const indexOf = (name: string): number =>
    Math.min(/^(0|[1-9]\d*)$/.test(name) ? Number(name) : Infinity, 2 ** 32 - 1);
  return indexOf(a) - indexOf(b) || compareBytewise(a, b);
}
