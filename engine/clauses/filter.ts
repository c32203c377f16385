import type { Rows } from '../columns/column.js';
import { scratchFlags } from '../columns/scratch.js';
import { flaggedRows, isSparse } from '../columns/gather.js';
import { type Table, takeRows } from '../columns/table.js';
import type { Filter, Predicate } from '../query.js';
import { countRows, lookUp, mergeRows, namesValues } from './look-up.js';
import { contains, flagMatches, flagValues } from './predicates.js';
import { flagTimeWindow, TIME_FIELD, timeFields } from './time-window.js';

export function applyFilter(table: Table, filter: Filter): Table {
  const rows = filterRows(table, filter);
  return rows ? takeRows(table, rows) : table;
}

export function fieldsReadByFilter({ predicates = [], search }: Filter): string[] {
  return [
    ...predicates.flatMap(({ field }) => (field === TIME_FIELD ? timeFields : field)),
    ...(search?.fields ?? []),
  ];
}

/** The rows that pass, or undefined for all. Each test reads only the rows that the ones before it kept. */
export function filterRows(table: Table, { predicates = [], search }: Filter): Rows | undefined {
  const windows = predicates.filter(({ field }) => field === TIME_FIELD);
  const others = predicates.filter(({ field }) => field !== TIME_FIELD);
  const found = narrowestLookUp(table, others);
  let rows = found?.rows;
  const keep = (flags: Uint8Array): void => {
    if (flags.includes(0)) rows = flaggedRows(flags, rows);
  };

  if (windows.length > 0) keep(flagTimeWindow(table, rows, windows));
  for (const predicate of others) {
    if (predicate !== found?.predicate) keep(flagMatches(table.read(predicate.field, rows), predicate));
  }
  const query = search?.query?.trim();
  if (query) keep(flagSearch(table, rows, search!.fields, query));
  return rows;
}

function narrowestLookUp(
  table: Table,
  predicates: Predicate[],
): { predicate: Predicate; rows: Rows } | undefined {
  const [best] = predicates
    .filter(namesValues)
    .flatMap((predicate) => {
      const lists = lookUp(table.read(predicate.field), predicate);
      return lists ? [{ predicate, lists, count: countRows(lists) }] : [];
    })
    .sort((a, b) => a.count - b.count);
  return best && isSparse(best.count, table.rowCount)
    ? { predicate: best.predicate, rows: mergeRows(best.lists) }
    : undefined;
}

function flagSearch(
  table: Table,
  rows: Rows | undefined,
  fields: readonly string[],
  query: string,
): Uint8Array {
  const found = scratchFlags(rows?.length ?? table.rowCount);
  for (const field of fields) flagValues(table.read(field, rows), contains(query), found);
  return found;
}
