import type { Value } from '../query.js';
import { type Dictionary, DictionaryBuilder, MISSING, NULL } from './dictionary.js';
import { checkpointEvery, newFlags, newIntegers, newNumbers, remember } from './execution.js';

/** Positions in a table or a column. */
export type Rows = Int32Array;

export interface CodedColumn {
  readonly kind: 'coded';
  readonly dictionary: Dictionary;
  readonly codes: Int32Array;
}

export interface NumberColumn {
  readonly kind: 'numbers';
  /** Finite, or NaN for nil. */
  readonly numbers: Float64Array;
  /** 1 where a nil is missing rather than null. */
  readonly missing: Uint8Array | undefined;
}

/** Columns are never changed once made, so they are freely shared. */
export type Column = CodedColumn | NumberColumn;

export function codedColumn(dictionary: Dictionary, codes: Int32Array): CodedColumn {
  return { kind: 'coded', dictionary, codes };
}

export function numberColumn(numbers: Float64Array, missing?: Uint8Array): NumberColumn {
  return { kind: 'numbers', numbers, missing };
}

export function lengthOf(column: Column): number {
  return column.kind === 'coded' ? column.codes.length : column.numbers.length;
}

export function valueAt(column: Column, row: number): Value {
  if (column.kind === 'coded') return column.dictionary.values[column.codes[row]!];
  const number = column.numbers[row]!;
  if (!Number.isNaN(number)) return number + 0;
  return column.missing?.[row] ? undefined : null;
}

export function constantColumn(value: Value, length: number): CodedColumn {
  const builder = new DictionaryBuilder();
  const code = builder.codeOf(value);
  const codes = newIntegers(length);
  return codedColumn(builder.finish(), code === MISSING ? codes : codes.fill(code));
}

/** The code of a row whose number waits to see whether the column holds anything else. */
const NUMBER = -1;

/** Takes values one at a time, and settles at the end on the form that suits them. */
export class ColumnBuilder {
  readonly #dictionary = new DictionaryBuilder();
  readonly #codes: Int32Array;
  #numbers: Float64Array | undefined;
  #hasOthers = false;

  constructor(length: number) {
    this.#codes = newIntegers(length);
  }

  /** Rows that are never set are missing. */
  set(row: number, value: Value): void {
    if (typeof value === 'number') {
      (this.#numbers ??= newNumbers(this.#codes.length).fill(NaN))[row] = value;
      this.#codes[row] = Number.isFinite(value) ? NUMBER : NULL;
    } else if (value !== undefined) {
      this.#hasOthers ||= value !== null;
      this.#codes[row] = this.#dictionary.codeOf(value);
    }
  }

  finish(): Column {
    const codes = this.#codes;
    const numbers = this.#numbers;
    if (numbers && !this.#hasOthers) {
      const missing = codes.includes(MISSING) ? newFlags(codes.length) : undefined;
      for (let row = 0; row < codes.length; row++) {
        if (codes[row] === NULL) numbers[row] = NaN;
        else if (codes[row] === MISSING) missing![row] = 1;
      }
      return numberColumn(numbers, missing);
    }
    for (let row = 0; numbers && row < codes.length; row++) {
      if (codes[row] === NUMBER) codes[row] = this.#dictionary.codeOf(numbers[row]! + 0);
    }
    return codedColumn(this.#dictionary.finish(), codes);
  }
}

export function buildColumn(length: number, valueOf: (row: number) => Value): Column {
  const builder = new ColumnBuilder(length);
  for (let row = 0; row < length; row++) {
    checkpointEvery(row);
    builder.set(row, valueOf(row));
  }
  return builder.finish();
}

/** The same values as codes, for work that goes by identity: grouping and joining. */
export function asCoded(column: Column): CodedColumn {
  if (column.kind === 'coded') return column;
  return remember([column], 'coded', () => {
    const builder = new DictionaryBuilder();
    const codes = newIntegers(column.numbers.length);
    for (let row = 0; row < codes.length; row++) {
      checkpointEvery(row);
      codes[row] = builder.codeOf(valueAt(column, row));
    }
    return codedColumn(builder.finish(), codes);
  });
}
