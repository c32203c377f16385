import { inputsOf } from '../../../engine/query.js';
import { outputNames } from '../../plan/output-names.js';
import type { AuthoredQuery } from '../../schema/document.js';
import type { Place } from '../part.js';
import { aggregate } from './aggregate.js';
import { join, unite } from './combine.js';
import { compute } from './compute.js';
import { narrow, testsOf } from './filter.js';
import { type Figure, newTrace, type Rows, type Test, traceAt } from './trace.js';

export interface TracedQuery {
  readonly place: Place;
  readonly definition: AuthoredQuery;
  /** The rows that its filter sees, those that it groups, those that its limit cuts, and those that come out. */
  readonly read: Rows;
  readonly ungrouped: Rows;
  readonly uncut: Rows;
  readonly output: Rows;
  readonly joins: readonly { readonly place: Place; readonly right: Rows }[];
  readonly tests: readonly Test[];
  readonly figures: readonly Figure[];
}

/** Follows a well-formed query through its clauses. Undefined unless all that it reads is known. */
export function traceQuery(
  place: Place,
  rowsOf: (source: string) => Rows | undefined,
): TracedQuery | undefined {
  const definition = place.raw as AuthoredQuery;
  if (!inputsOf(definition).every(rowsOf)) return undefined;
  const input = (source: Place): Rows => {
    const rows = rowsOf(source.text!)!;
    return { ...rows, reader: rows.reader ?? place, timed: rows.timed ?? (definition.time && place) };
  };

  const joins = place
    .child('joins')
    .items.map((each) => ({ place: each, right: input(each.child('source')) }));
  const united = unite([input(place.child('from')), ...place.child('union').items.map(input)]);
  const read = joins.reduce((left, each) => join(left, each.right, each.place), united);
  const conditions = testsOf(place.child('filter'), 'filter', read);
  const computed = compute(narrow(read, conditions), place.child('compute').items);
  const ungrouped = definition['temporal-series'] ? pointsOf(computed.rows, definition) : computed.rows;
  const { rows: grouped, figures } = aggregate(ungrouped, place.child('aggregate'));
  const selected = select(addAnalyses(grouped, place), place.child('select').items);
  const uncut = definition['order-by'] ? { ...selected, isOrdered: true } : selected;
  const fields = definition.facet ? new Map() : uncut.fields;
  const output = { ...uncut, fields, most: Math.min(uncut.most, definition.limit ?? Infinity) };
  const tests = [...conditions, ...computed.tests, ...figures.flatMap((figure) => figure.tests)];
  return { place, definition, read, ungrouped, uncut, output, joins, tests, figures };
}

/** The points of a series are no longer records of a table. */
function pointsOf(rows: Rows, { name, from, 'temporal-series': series }: AuthoredQuery): Rows {
  const names = outputNames({ name, from, 'temporal-series': series }, () => []);
  const fields = new Map(names.map((field) => [field, rows.fields.get(field) ?? newTrace()]));
  return { ...rows, tables: [], fields, keys: undefined, isOrdered: false, most: Infinity };
}

function addAnalyses(rows: Rows, query: Place): Rows {
  const fields = new Map(rows.fields);
  for (const entry of [...query.child('predict').items, ...query.child('window').items]) {
    const operation = entry.child('operation').text;
    const input = traceAt({ fields }, entry.child('field'));
    const gaps = new Set(operation === 'rolling' ? input.gaps : [Symbol()]);
    const trace = operation === 'row-number' ? newTrace({ zero: undefined }) : newTrace({ gaps }, [input]);
    fields.set(entry.child('as').text!, trace);
  }
  return { ...rows, fields };
}

function select(rows: Rows, selection: readonly Place[]): Rows {
  if (selection.length === 0) return rows;
  const named = selection.map((entry) => {
    const field = entry.child('field');
    return [entry.child('as').text ?? field.text!, traceAt(rows, field)] as const;
  });
  return { ...rows, fields: new Map(named) };
}
