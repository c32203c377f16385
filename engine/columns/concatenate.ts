import {
  asCoded,
  codedColumn,
  type CodedColumn,
  type Column,
  lengthOf,
  type NumberColumn,
  numberColumn,
} from './column.js';
import { DictionaryBuilder, extend } from './dictionary.js';
import { isCached, newFlags, newIntegers, newNumbers, remember } from './execution.js';
import { compact, gatherIntegers, isSparse, recode } from './gather.js';

/** The columns, one after another. */
export function concatenate(columns: readonly Column[]): Column {
  return remember(columns, 'concatenated', () => {
    const length = columns.reduce((sum, column) => sum + lengthOf(column), 0);
    return columns.every((column) => column.kind === 'numbers')
      ? concatenateNumbers(columns, length)
      : concatenateCodes(columns, length);
  });
}

function concatenateNumbers(columns: readonly NumberColumn[], length: number): Column {
  const numbers = newNumbers(length);
  const missing = columns.some((column) => column.missing) ? newFlags(length) : undefined;
  let offset = 0;
  for (const column of columns) {
    numbers.set(column.numbers, offset);
    if (column.missing) missing!.set(column.missing, offset);
    offset += column.numbers.length;
  }
  return numberColumn(numbers, missing);
}

function concatenateCodes(columns: readonly Column[], length: number): Column {
  const coded = columns.map(asCoded);
  const [first, ...rest] = coded as [CodedColumn, ...CodedColumn[]];
  const codes = newIntegers(length);
  const restLength = length - first.codes.length;
  if (rest.length > 0 && isCached(first) && isSparse(restLength, first.dictionary.values.length)) {
    // A few more rows, such as a refresh brings, should not cost a large dictionary its codes and readings.
    const few = compact(asCoded(concatenate(rest)));
    const extended = extend(first.dictionary, few.dictionary);
    codes.set(first.codes);
    codes.set(gatherIntegers(extended.codes, few.codes), first.codes.length);
    return codedColumn(extended.dictionary, codes);
  }
  const builder = rest.every((column) => column.dictionary === first.dictionary)
    ? undefined
    : new DictionaryBuilder();
  let offset = 0;
  for (const column of coded) {
    if (builder) recode(column, builder, codes.subarray(offset));
    else codes.set(column.codes, offset);
    offset += column.codes.length;
  }
  return codedColumn(builder?.finish() ?? first.dictionary, codes);
}
