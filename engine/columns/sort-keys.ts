import { compareTerms, type SortTerm, sortTerm } from '../values/index.js';
import type { CodedColumn, Column } from './column.js';
import { type Dictionary, EMPTY } from './dictionary.js';
import { checkpointEvery, isCached, newNumbers, remember } from './execution.js';
import { scratchNumbers } from './scratch.js';
import { compact, compactIfSparse } from './gather.js';

/** A number for each row that orders it as `order-by` would, with blanks as Infinity before any reversal. */
export function sortKeys(column: Column, direction: 'asc' | 'desc' | undefined): Float64Array {
  const { ranks, codes } =
    column.kind === 'numbers' ? { ranks: column.numbers, codes: undefined } : ranked(column);
  const sign = direction === 'desc' ? -1 : 1;
  const keys = scratchNumbers((codes ?? ranks).length);
  for (let row = 0; row < keys.length; row++) {
    const rank = ranks[codes ? codes[row]! : row]!;
    keys[row] = sign * (Number.isNaN(rank) ? Infinity : rank);
  }
  return keys;
}

function ranked(column: CodedColumn): { ranks: Float64Array; codes: Int32Array } {
  const { dictionary, codes } = compactIfSparse(column);
  if (isCached(dictionary)) {
    const { ranks } = remember([dictionary], 'ranks', () => ({ ranks: ranksIfConsistent(dictionary) }));
    if (ranks) return { ranks, codes };
  }
  const present = compact(column);
  return { ranks: ranksOf(termsOf(present.dictionary)), codes: present.codes };
}

function termsOf({ values }: Dictionary): SortTerm[] {
  return values.slice(EMPTY + 1).map((value, index) => {
    checkpointEvery(index);
    return sortTerm(value);
  });
}

/**
 * A mix of numbers, times and words can be ordered in a circle, and then values that are not in the column
 * could upset the order of those that are. Such a dictionary gets no ranks of its own.
 */
function ranksIfConsistent(dictionary: Dictionary): Float64Array | undefined {
  const terms = termsOf(dictionary);
  const { numbers, times } = tally(terms);
  const isConsistent = numbers === terms.length || (numbers < 2 && (times === terms.length || times < 2));
  return isConsistent ? ranksOf(terms) : undefined;
}

function tally(terms: readonly SortTerm[]): { numbers: number; times: number } {
  return {
    numbers: terms.reduce((sum, term) => sum + +!Number.isNaN(term.number), 0),
    times: terms.reduce((sum, term) => sum + +!Number.isNaN(term.time), 0),
  };
}

/** By code, with NaN for the blanks. */
function ranksOf(terms: readonly SortTerm[]): Float64Array {
  const byCode = newNumbers(terms.length + EMPTY + 1).fill(NaN);
  const ranks = byCode.subarray(EMPTY + 1);
  const { numbers, times } = tally(terms);
  if (numbers === terms.length) terms.forEach((term, index) => (ranks[index] = term.number));
  else if (times === terms.length && numbers < 2) terms.forEach((term, index) => (ranks[index] = term.time));
  else rankByComparing(terms, ranks);
  return byCode;
}

function rankByComparing(terms: readonly SortTerm[], ranks: Float64Array): void {
  let comparisons = 0;
  const compare = (a: number, b: number): number => {
    checkpointEvery(comparisons++);
    return compareTerms(terms[a]!, terms[b]!);
  };
  const order = Array.from(terms.keys()).sort(compare);
  let rank = 0;
  order.forEach((index, place) => {
    if (place > 0 && compare(order[place - 1]!, index) !== 0) rank++;
    ranks[index] = rank;
  });
}
