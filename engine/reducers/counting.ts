import { asCoded, buildColumn, codedColumn, type Column, numberColumn } from '../columns/column.js';
import { EMPTY, NULL } from '../columns/dictionary.js';
import { newIntegers, newNumbers, remember } from '../columns/execution.js';
import { compactIfSparse, gatherIntegers } from '../columns/gather.js';
import { type Groups, membersOf } from '../columns/groups.js';
import type { Value } from '../query.js';
import { compareBytewise, spell } from '../values/index.js';
import { reduceLists, type Reducer } from './reducer.js';

export function countNumbers(numbers: Float64Array, { ids, count }: Groups): Float64Array {
  const counts = newNumbers(count);
  for (let row = 0; row < ids.length; row++) if (!Number.isNaN(numbers[row])) counts[ids[row]!]!++;
  return counts;
}

function countCodes(codes: Int32Array, { ids, count }: Groups): Float64Array {
  const counts = newIntegers(count);
  for (let row = 0; row < ids.length; row++) if (codes[row]! > EMPTY) counts[ids[row]!]!++;
  return new Float64Array(counts);
}

/** Codes that are equal where spellings are, and above `EMPTY` where the value is not blank. */
function spellingCodes(column: Column): { codes: Int32Array; size: number } {
  const { dictionary, codes } = compactIfSparse(asCoded(column));
  const { values } = dictionary;
  if (dictionary.isAllText || column.kind === 'numbers') return { codes, size: values.length };
  const spellings = remember([dictionary], 'spellings', () =>
    // The mark keeps an empty list, which is spelt as nothing, from passing for a blank.
    asCoded(buildColumn(values.length, (code) => (code > EMPTY ? `=${spell(values[code])}` : null))),
  );
  return { codes: gatherIntegers(spellings.codes, codes), size: spellings.dictionary.values.length };
}

function countDistinct(column: Column, groups: Groups): Float64Array {
  const { codes, size } = spellingCodes(column);
  const bits = size * groups.count;
  return bits <= Math.min(codes.length * 64, 2 ** 30)
    ? countDistinctInBitmap(codes, size, groups)
    : countDistinctGroupByGroup(codes, size, groups);
}

function countDistinctInBitmap(codes: Int32Array, size: number, { ids, count }: Groups): Float64Array {
  const counts = newNumbers(count);
  const seen = newIntegers(((size * count) >>> 5) + 1);
  for (let row = 0; row < ids.length; row++) {
    const bit = codes[row]! * count + ids[row]!;
    if (codes[row]! > EMPTY && (seen[bit >>> 5]! & (1 << bit)) === 0) {
      seen[bit >>> 5]! |= 1 << bit;
      counts[ids[row]!]!++;
    }
  }
  return counts;
}

function countDistinctGroupByGroup(codes: Int32Array, size: number, groups: Groups): Float64Array {
  const counts = newNumbers(groups.count);
  const { starts, rows } = membersOf(groups);
  const lastSeenIn = newIntegers(size);
  for (let id = 0; id < groups.count; id++) {
    for (let member = starts[id]!; member < starts[id + 1]!; member++) {
      const code = codes[rows[member]!]!;
      if (code > EMPTY && lastSeenIn[code] !== id + 1) {
        lastSeenIn[code] = id + 1;
        counts[id]!++;
      }
    }
  }
  return counts;
}

function onlyValues(column: Column, { ids, count }: Groups): Column {
  const SEVERAL = -1;
  const { dictionary, codes } = asCoded(column);
  const found = newIntegers(count).fill(NULL);
  for (let row = 0; row < ids.length; row++) {
    const code = codes[row]!;
    const id = ids[row]!;
    if (code > NULL && found[id] !== code) found[id] = found[id] === NULL ? code : SEVERAL;
  }
  return codedColumn(
    dictionary,
    found.map((code) => Math.max(code, NULL)),
  );
}

function sortedSpellings(values: Value[]): string[] {
  return [...new Set(values.map(spell))].sort(compareBytewise);
}

export const countingReducers: Record<string, Reducer> = {
  count: {
    description: 'How many rows have a value in the field. Missing, null and empty text do not count.',
    numeric: false,
    returns: 'number',
    reduce: (column, groups) =>
      numberColumn(
        column.kind === 'coded' ? countCodes(column.codes, groups) : countNumbers(column.numbers, groups),
      ),
  },
  'distinct-count': {
    description: 'How many different values there are.',
    numeric: false,
    returns: 'number',
    reduce: (column, groups) => numberColumn(countDistinct(column, groups)),
  },
  'distinct-values': {
    description: 'The different values, as a sorted list of text.',
    numeric: false,
    returns: 'list',
    reduce: (column, groups) => reduceLists(column, groups, sortedSpellings),
  },
  'distinct-list': {
    description: 'The different values, sorted and joined with commas.',
    numeric: false,
    returns: 'text',
    reduce: (column, groups) => reduceLists(column, groups, (values) => sortedSpellings(values).join(', ')),
  },
  unique: {
    description: 'The value, if all the rows that have one agree; otherwise null.',
    numeric: false,
    returns: 'argument',
    reduce: onlyValues,
  },
};
