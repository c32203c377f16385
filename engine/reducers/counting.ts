import { asCoded, buildColumn, codedColumn, type Column, numberColumn, valueAt } from '../columns/column.js';
import { EMPTY, NULL } from '../columns/dictionary.js';
import { checkpointEvery, newIntegers, newNumbers, remember } from '../columns/execution.js';
import { scratchIntegers } from '../columns/scratch.js';
import { compactIfSparse, gatherIntegers } from '../columns/gather.js';
import { type Groups, membersOf } from '../columns/groups.js';
import type { Value } from '../query.js';
import { compareBytewise, spell } from '../values/index.js';
import type { Reducer } from './reducer.js';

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

/** Calls `visit` with the first row of each different spelling in each group. */
function forEachDistinct(column: Column, groups: Groups, visit: (row: number) => void): void {
  const { codes, size } = spellingCodes(column);
  const fitsBitmap = size * groups.count <= Math.min(codes.length * 64, 2 ** 30);
  (fitsBitmap ? visitThroughBitmap : visitGroupByGroup)(codes, size, groups, visit);
}

function visitThroughBitmap(
  codes: Int32Array,
  size: number,
  { ids, count }: Groups,
  visit: (row: number) => void,
): void {
  const seen = scratchIntegers(((size * count) >>> 5) + 1);
  for (let row = 0; row < ids.length; row++) {
    const bit = codes[row]! * count + ids[row]!;
    if (codes[row]! > EMPTY && (seen[bit >>> 5]! & (1 << bit)) === 0) {
      seen[bit >>> 5]! |= 1 << bit;
      visit(row);
    }
  }
}

function visitGroupByGroup(
  codes: Int32Array,
  size: number,
  { ids, count }: Groups,
  visit: (row: number) => void,
): void {
  // Most values are met in one group only, which a pass in row order settles without listing any group's rows.
  const lastSeenIn = scratchIntegers(size);
  const shared = scratchIntegers(ids.length).fill(-1);
  for (let row = 0; row < ids.length; row++) {
    const code = codes[row]!;
    if (code <= EMPTY || lastSeenIn[code] === ids[row]! + 1) continue;
    if (lastSeenIn[code] !== 0) shared[row] = ids[row]!;
    else visit(row);
    lastSeenIn[code] ||= ids[row]! + 1;
  }
  lastSeenIn.fill(0);
  for (const row of membersOf({ ids: shared, count }).rows) {
    if (lastSeenIn[codes[row]!] !== ids[row]! + 1) visit(row);
    lastSeenIn[codes[row]!] = ids[row]! + 1;
  }
}

function countDistinct(column: Column, groups: Groups): Column {
  const { ids } = groups;
  const counts = newNumbers(groups.count);
  forEachDistinct(column, groups, (row) => void counts[ids[row]!]!++);
  return numberColumn(counts);
}

function listDistinct(column: Column, groups: Groups, present: (spellings: string[]) => Value): Column {
  const lists: string[][] = [];
  forEachDistinct(column, groups, (row) => {
    checkpointEvery(row);
    (lists[groups.ids[row]!] ??= []).push(spell(valueAt(column, row)));
  });
  return buildColumn(groups.count, (id) => present(lists[id]?.sort(compareBytewise) ?? []));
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
    reduce: countDistinct,
  },
  'distinct-values': {
    description: 'The different values, as a sorted list of text.',
    numeric: false,
    returns: 'list',
    reduce: (column, groups) => listDistinct(column, groups, (spellings) => spellings),
  },
  'distinct-list': {
    description: 'The different values, sorted and joined with commas.',
    numeric: false,
    returns: 'text',
    reduce: (column, groups) => listDistinct(column, groups, (spellings) => spellings.join(', ')),
  },
  unique: {
    description: 'The value, if all the rows that have one agree; otherwise null.',
    numeric: false,
    returns: 'argument',
    reduce: onlyValues,
  },
};
