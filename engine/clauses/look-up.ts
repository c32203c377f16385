import type { Column, Rows } from '../columns/column.js';
import { codesByText } from '../columns/dictionary.js';
import { isCached, newIntegers, remember } from '../columns/execution.js';
import { membersOf, rowsOfGroup } from '../columns/groups.js';
import type { Predicate } from '../query.js';
import { same, spell } from '../values/index.js';
import { candidatesOf } from './predicates.js';

/** With fewer distinct values than this, a scan is about as quick and needs no index. */
const FEWEST_INDEXED_VALUES = 256;

/** Whether the predicate only names values that are present, so that an index could answer it. */
export function namesValues(predicate: Predicate): boolean {
  return !predicate.optional && (candidatesOf(predicate)?.every((value) => !same(null, value)) ?? false);
}

/**
 * The rows that hold one of the predicate's values, found through an index that is cached with the column:
 * this is what makes one run's detail as quick to find among a million records as among a thousand.
 */
export function lookUp(column: Column, predicate: Predicate): Rows[] | undefined {
  if (column.kind !== 'coded' || !isCached(column)) return undefined;
  const { dictionary, codes } = column;
  if (!dictionary.isAllText || dictionary.values.length < FEWEST_INDEXED_VALUES) return undefined;
  const index = remember([column], 'rows by code', () =>
    membersOf({ ids: codes, count: dictionary.values.length }),
  );
  const known = codesByText(dictionary);
  return [...new Set(candidatesOf(predicate)!.map(spell))].flatMap((text) =>
    known.has(text) ? [rowsOfGroup(index, known.get(text)!)] : [],
  );
}

export function countRows(lists: readonly Rows[]): number {
  return lists.reduce((sum, rows) => sum + rows.length, 0);
}

export function mergeRows(lists: readonly Rows[]): Rows {
  const merged = newIntegers(countRows(lists));
  let offset = 0;
  for (const rows of lists) {
    merged.set(rows, offset);
    offset += rows.length;
  }
  return lists.length > 1 ? merged.sort() : merged;
}
