import { limits } from '../limits.js';

/** Something whose size its own properties do not show. */
export interface Sized {
  readonly bytes: number;
  /** What it is built on and keeps alive, which `bytes` leaves out. */
  readonly base?: Sized;
}

const ENTRY_BYTES = 256;
/** Enough for the views of many tabs. */
export const MOST_PASSING = 512;

interface Entry {
  value: object;
  /** What it derives from. Once one of them has gone, nothing asks for it again. */
  owners: readonly object[];
  parts: Map<object, number>;
  /** Whether it has been passed over for dropping since its last use. */
  isSpared?: boolean;
}

/**
 * Keeps columns and what derives from them under a budget. A ready-made LRU will not do: entries share
 * dictionaries and arrays, which must be counted once, and nothing may be dropped while a request uses it.
 */
export class Cache {
  bytes = 0;
  readonly #entries = new Map<string, Entry>();
  readonly #holders = new Map<object, number>();
  readonly #passing = new WeakSet<object>();

  constructor(readonly budget: number = limits.cacheBytes) {}

  holds(part: object): boolean {
    return this.#holders.has(part);
  }

  get(key: string): object | undefined {
    const entry = this.#entries.get(key);
    if (!entry) return undefined;
    this.#renew(key, entry, false);
    return entry.value;
  }

  set(key: string, value: object, owners: readonly object[] = []): object {
    this.#remove(key);
    const parts = partsOf(value, new Map([[{}, ENTRY_BYTES + key.length]]));
    this.#entries.set(key, { value, owners, parts });
    for (const [part, bytes] of parts) {
      const holders = this.#holders.get(part) ?? 0;
      if (holders === 0) this.bytes += bytes;
      this.#holders.set(part, holders + 1);
    }
    return value;
  }

  /** Each keystroke leaves a result behind, so only the latest of such values are kept, whatever room there is. */
  markPassing(value: object): void {
    this.#passing.add(value);
  }

  /**
   * Drops the least recently used entries until the rest fit. One that derives from nothing was read from disk, which
   * takes far longer than deriving, and is used only while others are made from it. So it is passed over once.
   */
  trim(): void {
    this.#dropPassed();
    for (const [key, entry] of this.#entries) {
      if (this.bytes <= this.budget) return;
      if (entry.owners.length === 0 && !entry.isSpared) this.#renew(key, entry, true);
      else this.#remove(key);
    }
  }

  #renew(key: string, entry: Entry, isSpared: boolean): void {
    entry.isSpared = isSpared;
    this.#entries.delete(key);
    this.#entries.set(key, entry);
  }

  #dropPassed(): void {
    const passing: string[] = [];
    for (const [key, { value, owners }] of this.#entries) {
      if (!owners.every((owner) => this.holds(owner))) this.#remove(key);
      else if (this.#passing.has(value)) passing.push(key);
    }
    for (const key of passing.slice(0, -MOST_PASSING)) this.#remove(key);
  }

  #remove(key: string): void {
    for (const [part, bytes] of this.#entries.get(key)?.parts ?? []) {
      const holders = this.#holders.get(part)! - 1;
      if (holders > 0) {
        this.#holders.set(part, holders);
      } else {
        this.#holders.delete(part);
        this.bytes -= bytes;
      }
    }
    this.#entries.delete(key);
  }
}

/** Every object within `value`, with the bytes that it alone takes. */
function partsOf(value: unknown, parts: Map<object, number>): Map<object, number> {
  if (typeof value !== 'object' || value === null || parts.has(value)) return parts;
  if (ArrayBuffer.isView(value)) return parts.set(value, value.buffer.byteLength);
  if ('bytes' in value) return partsOf((value as Sized).base, parts.set(value, (value as Sized).bytes));
  parts.set(value, 0);
  for (const property of Object.values(value)) partsOf(property, parts);
  return parts;
}
