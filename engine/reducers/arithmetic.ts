import { numberColumn } from '../columns/column.js';
import { newNumbers } from '../columns/execution.js';
import type { Groups } from '../columns/groups.js';
import { readColumn, readings } from '../columns/readings.js';
import { finiteOrNaN } from '../values/index.js';
import { countNumbers } from './counting.js';
import { quantiles } from './quantiles.js';
import type { Reducer } from './reducer.js';

function numeric(
  description: string,
  reduce: (numbers: Float64Array, groups: Groups) => Float64Array,
): Reducer {
  return {
    description,
    numeric: true,
    returns: 'number',
    reduce(column, groups) {
      const results = reduce(readColumn(column, readings.looseNumber), groups);
      for (let id = 0; id < results.length; id++) results[id] = finiteOrNaN(results[id]!);
      return numberColumn(results);
    },
  };
}

/** Added in row order, so that rounding agrees with upstream's to the last digit. */
function sums(numbers: Float64Array, { ids, count }: Groups): Float64Array {
  const results = newNumbers(count);
  for (let row = 0; row < ids.length; row++)
    if (!Number.isNaN(numbers[row])) results[ids[row]!]! += numbers[row]!;
  return results;
}

function means(numbers: Float64Array, groups: Groups): Float64Array {
  const results = sums(numbers, groups);
  const counts = countNumbers(numbers, groups);
  for (let id = 0; id < results.length; id++) results[id]! /= counts[id]!;
  return results;
}

/** The least of each group for `sign` 1, the greatest for -1. */
function extremes(numbers: Float64Array, { ids, count }: Groups, sign: 1 | -1): Float64Array {
  const results = newNumbers(count).fill(sign * Infinity);
  for (let row = 0; row < ids.length; row++) {
    if (numbers[row]! * sign < results[ids[row]!]! * sign) results[ids[row]!] = numbers[row]!;
  }
  return results;
}

function percentile(percent: number): Reducer {
  return numeric(
    `The number that ${percent}% of the known numbers do not exceed, interpolated.`,
    (numbers, groups) => quantiles(numbers, groups, percent / 100),
  );
}

export const arithmeticReducers: Record<string, Reducer> = {
  sum: numeric('The known numbers added. With none known it is 0, so count them beside it.', sums),
  mean: numeric('The average of the known numbers.', means),
  min: numeric('The least known number. Timestamps are not numbers.', (numbers, groups) =>
    extremes(numbers, groups, 1),
  ),
  max: numeric('The greatest known number. Timestamps are not numbers.', (numbers, groups) =>
    extremes(numbers, groups, -1),
  ),
  median: percentile(50),
  p75: percentile(75),
  p90: percentile(90),
  p95: percentile(95),
};
