import quickselect from 'quickselect';
import type { Rows } from '../columns/column.js';
import { newIntegers, newNumbers } from '../columns/execution.js';
import { gatherIntegers, gatherNumbers, rowRange } from '../columns/gather.js';
import { sortKeys } from '../columns/sort-keys.js';
import { RowSorter } from '../columns/sort.js';
import { type Table, takeRows } from '../columns/table.js';
import type { Ordering } from '../query.js';

/** Under a limit, only the rows that can make the cut are sorted, and later keys are read for those alone. */
export function applyOrder(table: Table, orderings: readonly Ordering[], limit = Infinity): Table {
  return takeRows(table, firstRows(table, undefined, orderings, Math.min(limit, table.rowCount)));
}

export function applyLimit(table: Table, limit: number): Table {
  return limit < table.rowCount ? takeRows(table, rowRange(0, limit)) : table;
}

/** The first `count` of `rows` in order. */
function firstRows(
  table: Table,
  rows: Rows | undefined,
  orderings: readonly Ordering[],
  count: number,
): Rows {
  const [ordering, ...later] = orderings;
  if (!ordering || count === 0) return rows?.slice(0, count) ?? rowRange(0, count);
  const keys = sortKeys(table.read(ordering.field, rows), ordering.direction);
  if (count * 4 > keys.length) return sorted(table, rows, keys, later).slice(0, count);

  const { below, level } = splitAt(keys, kthLeast(keys, count));
  const among = (places: Rows): Rows => (rows ? gatherIntegers(rows, places) : places);
  const result = newIntegers(count);
  result.set(sorted(table, among(below), gatherNumbers(keys, below), later));
  result.set(firstRows(table, among(level), later, count - below.length), below.length);
  return result;
}

function sorted(table: Table, rows: Rows | undefined, keys: Float64Array, later: readonly Ordering[]): Rows {
  const order = rowRange(0, keys.length);
  const laterKeys = later.map(
    ({ field, direction }) =>
      () =>
        sortKeys(table.read(field, rows), direction),
  );
  new RowSorter(order, [() => keys, ...laterKeys]).sort(0, order.length);
  return rows ? gatherIntegers(rows, order) : order;
}

/** Keeps twice `k` candidates and halves them when full, so most keys cost one comparison. */
function kthLeast(keys: Float64Array, k: number): number {
  const candidates = newNumbers(k * 2).fill(Infinity);
  const halve = (): number => {
    quickselect(candidates as unknown as number[], k - 1);
    return candidates[k - 1]!;
  };
  let bound = Infinity;
  let filled = 0;
  for (let row = 0; row < keys.length; row++) {
    if (keys[row]! >= bound) continue;
    candidates[filled++] = keys[row]!;
    if (filled === candidates.length) [bound, filled] = [halve(), k];
  }
  candidates.fill(Infinity, filled);
  return halve();
}

function splitAt(keys: Float64Array, bound: number): { below: Rows; level: Rows } {
  const below: number[] = [];
  const level: number[] = [];
  for (let row = 0; row < keys.length; row++) {
    if (keys[row]! <= bound) (keys[row] === bound ? level : below).push(row);
  }
  return { below: Int32Array.from(below), level: Int32Array.from(level) };
}
