import { limits } from '../limits.js';

/** Something whose size its own properties do not show. */
export interface Sized {
  readonly bytes: number;
  /** What it is built on and keeps alive, which `bytes` leaves out. */
  readonly base?: Sized;
}

const ENTRY_BYTES = 256;

/**
 * Keeps columns and what derives from them under a budget. A ready-made LRU will not do: entries share
 * dictionaries and arrays, which must be counted once, and nothing may be dropped while a request uses it.
 */
export class Cache {
  bytes = 0;
  readonly #entries = new Map<string, { value: object; parts: Map<object, number> }>();
  readonly #holders = new Map<object, number>();

  constructor(readonly budget: number = limits.cacheBytes) {}

  holds(part: object): boolean {
    return this.#holders.has(part);
  }

  get(key: string): object | undefined {
    const entry = this.#entries.get(key);
    if (!entry) return undefined;
    this.#entries.delete(key);
    this.#entries.set(key, entry);
    return entry.value;
  }

  set(key: string, value: object): object {
    this.#remove(key);
    const parts = partsOf(value, new Map([[{}, ENTRY_BYTES + key.length]]));
    this.#entries.set(key, { value, parts });
    for (const [part, bytes] of parts) {
      const holders = this.#holders.get(part) ?? 0;
      if (holders === 0) this.bytes += bytes;
      this.#holders.set(part, holders + 1);
    }
    return value;
  }

  /** Drops the least recently used entries until the rest fit. */
  trim(): void {
    for (const key of this.#entries.keys()) {
      if (this.bytes <= this.budget) return;
      this.#remove(key);
    }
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
