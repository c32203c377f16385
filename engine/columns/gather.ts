import { codedColumn, type CodedColumn, type Column, numberColumn, type Rows } from './column.js';
import { DictionaryBuilder, NULL } from './dictionary.js';
import { checkpointEvery, newFlags, newIntegers, newNumbers } from './execution.js';
import { scratchIntegers } from './scratch.js';

/** In a list of rows: there is none, and its values are null. */
export const NO_ROW = -1;

/** Whether `count` rows are so few of `total` that working on them alone beats working on all and caching it. */
export function isSparse(count: number, total: number): boolean {
  return count * 32 < total;
}

export function rowRange(from: number, to: number): Rows {
  const rows = newIntegers(to - from);
  for (let index = 0; index < rows.length; index++) rows[index] = from + index;
  return rows;
}

export function gatherIntegers(source: Int32Array, rows: Rows): Int32Array {
  const result = newIntegers(rows.length);
  for (let index = 0; index < rows.length; index++) result[index] = source[rows[index]!]!;
  return result;
}

export function gatherNumbers(source: Float64Array, rows: Rows): Float64Array {
  const result = newNumbers(rows.length);
  for (let index = 0; index < rows.length; index++) result[index] = source[rows[index]!]!;
  return result;
}

/** The column's values at `rows`, or the column itself without them. */
export function gather(column: Column, rows: Rows | undefined): Column {
  if (!rows) return column;
  if (column.kind === 'coded') return codedColumn(column.dictionary, gatherIntegers(column.codes, rows));
  return numberColumn(
    gatherNumbers(column.numbers, rows),
    column.missing && gatherFlags(column.missing, rows),
  );
}

function gatherFlags(source: Uint8Array, rows: Rows): Uint8Array {
  const result = newFlags(rows.length);
  for (let index = 0; index < rows.length; index++) result[index] = source[rows[index]!]!;
  return result;
}

/** As `gather`, but null for `NO_ROW` and for a missing value. */
export function gatherOrNull(column: Column, rows: Rows): Column {
  if (column.kind === 'numbers') {
    const source = column.numbers;
    const numbers = newNumbers(rows.length);
    for (let index = 0; index < rows.length; index++) {
      numbers[index] = rows[index] === NO_ROW ? NaN : source[rows[index]!]!;
    }
    return numberColumn(numbers);
  }
  const source = column.codes;
  const codes = newIntegers(rows.length);
  for (let index = 0; index < rows.length; index++) {
    codes[index] = rows[index] === NO_ROW ? NULL : source[rows[index]!]! || NULL;
  }
  return codedColumn(column.dictionary, codes);
}

/** Writes the column's codes in `builder`'s dictionary to `target`, adding only the values that occur. */
export function recode(column: CodedColumn, builder: DictionaryBuilder, target: Int32Array): void {
  const { values } = column.dictionary;
  const { codes } = column;
  if (isSparse(codes.length, values.length)) {
    for (let row = 0; row < codes.length; row++) target[row] = builder.codeOf(values[codes[row]!]);
    return;
  }
  const recoded = newIntegers(values.length);
  for (let row = 0; row < codes.length; row++) {
    const code = codes[row]!;
    if (recoded[code] === 0) {
      checkpointEvery(code);
      recoded[code] = builder.codeOf(values[code]);
    }
    target[row] = recoded[code]!;
  }
}

/** The same column over a dictionary of its own values only. */
export function compact(column: CodedColumn): CodedColumn {
  const builder = new DictionaryBuilder();
  const codes = newIntegers(column.codes.length);
  recode(column, builder, codes);
  return codedColumn(builder.finish(), codes);
}

/** Spares a few rows the cost of working through a large dictionary. */
export function compactIfSparse(column: CodedColumn): CodedColumn {
  return isSparse(column.codes.length * 8, column.dictionary.values.length) ? compact(column) : column;
}

/** The rows whose flag is 1. `flags` has one for each of `among`, or for each row. */
export function flaggedRows(flags: Uint8Array, among?: Rows): Rows {
  // Every row is written and only the flagged ones are stepped past, which spares the loop a branch.
  const written = scratchIntegers(flags.length);
  let count = 0;
  for (let index = 0; index < flags.length; index++) {
    written[count] = index;
    count += flags[index]!;
  }
  if (among) return gatherIntegers(among, written.subarray(0, count));
  const rows = newIntegers(count);
  rows.set(written.subarray(0, count));
  return rows;
}
