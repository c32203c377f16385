import type { Rows } from './column.js';
import { checkpoint } from './execution.js';
import { scratchIntegers } from './scratch.js';

const SHORT_RUN = 16;
const LONG_RUN = 16_384;

/**
 * Stable sorts of stretches of `order` by numeric keys. The built-in sort calls back for each comparison,
 * which makes it several times slower, and it cannot be cancelled.
 */
export class RowSorter {
  readonly #order: Rows;
  readonly #spare: Rows;
  readonly #keys: Float64Array[] = [];
  readonly #keyMakers: readonly (() => Float64Array)[];

  /** A later key is made only if the earlier ones leave a tie. */
  constructor(order: Rows, keyMakers: readonly (() => Float64Array)[]) {
    this.#order = order;
    this.#spare = scratchIntegers(order.length);
    this.#keyMakers = keyMakers;
  }

  sort(from: number, to: number, depth = 0): void {
    if (to - from < 2 || depth === this.#keyMakers.length) return;
    const order = this.#order;
    const keys = (this.#keys[depth] ??= this.#keyMakers[depth]!());
    this.#mergeSort(keys, from, to);
    if (depth + 1 === this.#keyMakers.length) return;
    for (let start = from, end = from + 1; end <= to; end++) {
      if (end < to && keys[order[end]!] === keys[order[start]!]) continue;
      this.sort(start, end, depth + 1);
      start = end;
    }
  }

  #mergeSort(keys: Float64Array, from: number, to: number): void {
    const order = this.#order;
    if (to - from <= SHORT_RUN) return insertionSort(order, keys, from, to);
    if (to - from > LONG_RUN) checkpoint();
    const middle = (from + to) >>> 1;
    this.#mergeSort(keys, from, middle);
    this.#mergeSort(keys, middle, to);
    if (keys[order[middle - 1]!]! <= keys[order[middle]!]!) return;

    const spare = this.#spare;
    for (let index = from; index < middle; index++) spare[index] = order[index]!;
    for (let left = from, right = middle, next = from; left < middle; next++) {
      order[next] =
        right < to && keys[order[right]!]! < keys[spare[left]!]! ? order[right++]! : spare[left++]!;
    }
  }
}

function insertionSort(order: Rows, keys: Float64Array, from: number, to: number): void {
  for (let next = from + 1; next < to; next++) {
    const row = order[next]!;
    let place = next;
    for (; place > from && keys[order[place - 1]!]! > keys[row]!; place--) order[place] = order[place - 1]!;
    order[place] = row;
  }
}
