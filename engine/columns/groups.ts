import { asCoded, type CodedColumn, type Column, type Rows } from './column.js';
import { MISSING, NULL } from './dictionary.js';
import { newIntegers } from './execution.js';
import { compactIfSparse } from './gather.js';
import { PairIndex } from './pair-index.js';

/** Which group each row is in. Groups are numbered in order of first appearance. */
export interface Groups {
  readonly ids: Int32Array;
  readonly count: number;
}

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
  const coded = columns.map((column) => compactIfSparse(asCoded(column)));
  const ids = newIntegers(rowCount);
  // A row's key is its codes read as the digits of one number. The last digit is added while numbering.
  let span = 1;
  for (const [place, column] of coded.entries()) {
    const base = column.dictionary.values.length;
    if (span > 1 && span * base > rowCount * 2) {
      span = pairUp(ids, span, column, lowestCode);
    } else if (place === coded.length - 1) {
      return numberByAppearance(ids, span * base, { codes: column.codes, base, lowestCode });
    } else {
      appendDigit(ids, { codes: column.codes, base, lowestCode });
      span *= base;
    }
  }
  return numberByAppearance(ids, span, { codes: ids, base: 0, lowestCode: 0 });
}

interface Digit {
  codes: Int32Array;
  base: number;
  /** What a missing value counts as. */
  lowestCode: number;
}

function appendDigit(keys: Int32Array, { codes, base, lowestCode }: Digit): void {
  for (let row = 0; row < keys.length; row++)
    keys[row] = Math.imul(keys[row]!, base) + (codes[row]! || lowestCode);
}

/** Where there are too many combinations to give each a number, only those that occur get one. */
function pairUp(keys: Int32Array, span: number, column: CodedColumn, lowestCode: number): number {
  let { codes } = column;
  if (lowestCode && codes.includes(MISSING)) {
    codes = newIntegers(keys.length);
    appendDigit(codes, { codes: column.codes, base: 0, lowestCode });
  }
  const pairs = new PairIndex(span, column.dictionary.values.length, keys.length);
  pairs.addAll(keys, codes);
  return pairs.count;
}

function numberByAppearance(ids: Int32Array, span: number, { codes, base, lowestCode }: Digit): Grouping {
  const numbers = newIntegers(span);
  const firstRows = newIntegers(Math.min(span, ids.length));
  let count = 0;
  for (let row = 0; row < ids.length; row++) {
    const key = Math.imul(ids[row]!, base) + (codes[row]! || lowestCode);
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
