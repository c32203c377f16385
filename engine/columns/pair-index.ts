import { newIntegers } from './execution.js';

export const NOT_FOUND = -1;

const FIRST_CAPACITY = 1024;
/** A slot holds the two codes, then the pair's number plus one. */
const SLOT = 3;

/** Numbers pairs of codes in order of first appearance. Groups and joins over several fields are built of these. */
export class PairIndex {
  count = 0;
  /** Public only so that the cache can weigh it. */
  slots: Int32Array;
  /** The row width of a table with a cell for every pair, or 0 where that would be too large and pairs are hashed. */
  readonly #width: number;
  #mask = FIRST_CAPACITY - 1;

  constructor(firstCodes: number, secondCodes: number, rowCount: number) {
    const cells = firstCodes * secondCodes;
    this.#width = cells <= Math.max(rowCount * 2, FIRST_CAPACITY) ? secondCodes : 0;
    this.slots = newIntegers(this.#width ? cells : FIRST_CAPACITY * SLOT);
  }

  /** Replaces each of `first` by the number of its pair, adding new pairs. A negative code has no pair. */
  addAll(first: Int32Array, second: Int32Array): void {
    this.#visit(first, second, true);
  }

  /** As `addAll`, but a pair that was never added is `NOT_FOUND`. */
  findAll(first: Int32Array, second: Int32Array): void {
    this.#visit(first, second, false);
  }

  #visit(first: Int32Array, second: Int32Array, adding: boolean): void {
    // Detail is stored run by run, so a pair usually repeats the one before it.
    let lastA = NOT_FOUND;
    let lastB = NOT_FOUND;
    let lastPair = NOT_FOUND;
    for (let row = 0; row < first.length; row++) {
      const a = first[row]!;
      const b = second[row]!;
      if (a !== lastA || b !== lastB) {
        lastA = a;
        lastB = b;
        if ((a | b) < 0) lastPair = NOT_FOUND;
        else lastPair = this.#width ? this.#inTable(a, b, adding) : this.#inHash(a, b, adding);
      }
      first[row] = lastPair;
    }
  }

  #inTable(a: number, b: number, adding: boolean): number {
    const cell = a * this.#width + b;
    if (adding && this.slots[cell] === 0) this.slots[cell] = ++this.count;
    return this.slots[cell]! - 1;
  }

  #inHash(a: number, b: number, adding: boolean): number {
    const slot = this.#slotOf(a, b);
    if (!adding || this.slots[slot + 2] !== 0) return this.slots[slot + 2]! - 1;
    this.#fill(slot, a, b, ++this.count);
    if (this.count * 2 > this.#mask) this.#grow();
    return this.count - 1;
  }

  #slotOf(a: number, b: number): number {
    const { slots } = this;
    const hash = Math.imul(Math.imul(a, 0x9e3779b1) ^ b, 0x85ebca6b);
    for (let probe = hash ^ (hash >>> 15); ; probe++) {
      const slot = (probe & this.#mask) * SLOT;
      if (slots[slot + 2] === 0 || (slots[slot] === a && slots[slot + 1] === b)) return slot;
    }
  }

  #fill(slot: number, a: number, b: number, entry: number): void {
    this.slots[slot] = a;
    this.slots[slot + 1] = b;
    this.slots[slot + 2] = entry;
  }

  #grow(): void {
    const old = this.slots;
    this.slots = newIntegers(old.length * 4);
    this.#mask = this.#mask * 4 + 3;
    for (let slot = 0; slot < old.length; slot += SLOT) {
      const entry = old[slot + 2]!;
      if (entry !== 0)
        this.#fill(this.#slotOf(old[slot]!, old[slot + 1]!), old[slot]!, old[slot + 1]!, entry);
    }
  }
}
