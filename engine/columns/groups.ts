import { asCoded, type Column, type Rows } from './column.js';
import { MISSING, NULL } from './dictionary.js';
import { newIntegers } from './execution.js';
import { scratchIntegers } from './scratch.js';
import { compactIfSparse } from './gather.js';
import { PairIndex } from './pair-index.js';

/** Which group each row is in. Groups are numbered in order of first appearance. */
export interface Groups {
  readonly ids: Int32Array;
  readonly count: number;
}

/** Good only until the request ends. */
export interface Grouping extends Groups {
  readonly firstRows: Rows;
}

/** The rows of group `id` are `rows[starts[id]]` up to `rows[starts[id + 1]]`, in their order. */
export interface Members {
  readonly starts: Int32Array;
  readonly rows: Rows;
}

/** Groups rows by JSON value. Null and missing are one group when `nils` is `together`. */
export function groupRows(
  columns: readonly Column[],
  rowCount: number,
  nils: 'together' | 'apart',
): Grouping {
  const lowestCode = nils === 'together' ? NULL : MISSING;
  const ids = scratchIntegers(rowCount);
  const [first = { codes: ids, span: 1, lowestCode: 0 }, ...others] = columns.map((column): Keys => {
    const { codes, dictionary } = compactIfSparse(asCoded(column));
    return { codes, span: dictionary.values.length, lowestCode };
  });
  // A row's key is its codes read as the digits of one number. The last digit is added while numbering.
  let keys = first;
  for (const [place, digit] of others.entries()) {
    if (keys.span * digit.span > rowCount * 2) keys = pairUp(keys, digit, ids);
    else if (place === others.length - 1) return numberByAppearance(keys, digit, ids);
    else keys = appendDigit(keys, digit, ids);
  }
  return numberByAppearance({ ...keys, span: 1 }, keys, ids, 0);
}

/** A code below `span` for each row, where 0 counts as `lowestCode`. */
interface Keys {
  codes: Int32Array;
  span: number;
  lowestCode: number;
}

/** With a `base` of 0, only the digit is left. */
function appendDigit(keys: Keys, digit: Keys, target: Int32Array, base = digit.span): Keys {
  const { codes: high, lowestCode: lowestHigh } = keys;
  const { codes: low, lowestCode: lowestLow } = digit;
  for (let row = 0; row < target.length; row++) {
    target[row] = Math.imul(high[row]! || lowestHigh, base) + (low[row]! || lowestLow);
  }
  return { codes: target, span: keys.span * digit.span, lowestCode: 0 };
}

/** Where there are too many combinations to give each a number, only those that occur get one. */
function pairUp(keys: Keys, digit: Keys, target: Int32Array): Keys {
  if (keys.codes !== target) appendDigit(keys, keys, target, 0);
  const hasMissing = digit.lowestCode !== MISSING && digit.codes.includes(MISSING);
  const { codes } = hasMissing ? appendDigit(digit, digit, scratchIntegers(target.length), 0) : digit;
  const pairs = new PairIndex(keys.span, digit.span, target.length);
  pairs.addAll(target, codes);
  return { codes: target, span: pairs.count, lowestCode: 0 };
}

function numberByAppearance(keys: Keys, digit: Keys, ids: Int32Array, base = digit.span): Grouping {
  const { codes: high, lowestCode: lowestHigh } = keys;
  const { codes: low, lowestCode: lowestLow } = digit;
  const numbers = scratchIntegers(keys.span * digit.span);
  const firstRows = scratchIntegers(Math.min(numbers.length, ids.length));
  let count = 0;
  for (let row = 0; row < ids.length; row++) {
    const key = Math.imul(high[row]! || lowestHigh, base) + (low[row]! || lowestLow);
    let number = numbers[key]!;
    if (number === 0) {
      firstRows[count] = row;
      numbers[key] = number = ++count;
    }
    ids[row] = number - 1;
  }
  return { ids, count, firstRows: firstRows.subarray(0, count) };
}

/** Lists each group's rows. A row with a negative id is in none. */
export function membersOf({ ids, count }: Groups): Members {
  // Counted two places on and filled one place on, which leaves each start in its own place.
  const starts = newIntegers(count + 2);
  for (let row = 0; row < ids.length; row++) if (ids[row]! >= 0) starts[ids[row]! + 2]!++;
  for (let id = 2; id < starts.length; id++) starts[id]! += starts[id - 1]!;
  const rows = newIntegers(starts[count + 1]!);
  for (let row = 0; row < ids.length; row++) if (ids[row]! >= 0) rows[starts[ids[row]! + 1]!++] = row;
  return { starts, rows };
}

export function rowsOfGroup({ starts, rows }: Members, id: number): Rows {
  return rows.subarray(starts[id], starts[id + 1]);
}
