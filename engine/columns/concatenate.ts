import { asCoded, codedColumn, type Column, lengthOf, type NumberColumn, numberColumn } from './column.js';
import { DictionaryBuilder } from './dictionary.js';
import { newFlags, newIntegers, newNumbers, remember } from './execution.js';
import { recode } from './gather.js';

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
  const { dictionary } = coded[0]!;
  const builder = coded.every((column) => column.dictionary === dictionary)
    ? undefined
    : new DictionaryBuilder();
  const codes = newIntegers(length);
  let offset = 0;
  for (const column of coded) {
    if (builder) recode(column, builder, codes.subarray(offset));
    else codes.set(column.codes, offset);
    offset += column.codes.length;
  }
  return codedColumn(builder?.finish() ?? dictionary, codes);
}
