import quickselect from 'quickselect';
import { checkpointEvery, newIntegers, newNumbers, rememberForRequest } from '../columns/execution.js';
import { scratchNumbers } from '../columns/scratch.js';
import type { Groups } from '../columns/groups.js';

/** The value at position `(n - 1) * fraction` among each group's numbers in order. */
export function quantiles(numbers: Float64Array, groups: Groups, fraction: number): Float64Array {
  // Shared by the quantiles of one field, each of which leaves the next less to move.
  const { starts, values } = rememberForRequest([numbers, groups], 'by group', () =>
    byGroup(numbers, groups),
  );
  const results = newNumbers(groups.count);
  for (let id = 0; id < groups.count; id++) {
    checkpointEvery(id);
    results[id] = quantile(values, starts[id]!, starts[id + 1]!, fraction);
  }
  return results;
}

function byGroup(
  numbers: Float64Array,
  { ids, count }: Groups,
): { starts: Int32Array; values: Float64Array } {
  const starts = newIntegers(count + 2);
  for (let row = 0; row < ids.length; row++) if (!Number.isNaN(numbers[row])) starts[ids[row]! + 2]!++;
  for (let id = 2; id < starts.length; id++) starts[id]! += starts[id - 1]!;
  const values = scratchNumbers(starts[count + 1]!);
  for (let row = 0; row < ids.length; row++) {
    if (!Number.isNaN(numbers[row])) values[starts[ids[row]! + 1]!++] = numbers[row]!;
  }
  return { starts, values };
}

function quantile(values: Float64Array, from: number, to: number, fraction: number): number {
  if (from === to) return NaN;
  const position = (to - from - 1) * fraction;
  const below = from + Math.floor(position);
  quickselect(values as unknown as number[], below, from, to - 1);
  const low = values[below]!;
  if (Number.isInteger(position)) return low;
  let high = Infinity;
  for (let index = below + 1; index < to; index++) if (values[index]! < high) high = values[index]!;
  return low + (high - low) * (position % 1);
}
