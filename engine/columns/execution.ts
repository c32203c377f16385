/**
 * The request being answered. Lazy tables outlive the request that made them, so they look it up here rather
 * than hold it. The engine is synchronous, which makes one current execution enough.
 */
import { limits } from '../limits.js';
import { CancelledError, PlanTooLargeError, QueryError } from '../query-error.js';
import type { Cache } from './cache.js';

export interface ExecutionOptions {
  cache?: Cache;
  isCancelled?: () => boolean;
  seconds?: number;
  workingBytes?: number;
}

interface Execution extends ExecutionOptions {
  deadline: number;
  allocated: number;
  /** The part of `allocated` that did not go to making cache entries. */
  uncached: number;
  memo: Map<string, unknown>;
  cleanUps: (() => void)[];
}

/** What V8 says when one value outgrows it before the budget has been asked. */
const RUNTIME_LIMITS = /Invalid (string|array) length|allocation failed|[Mm]aximum/;

let current: Execution | undefined;

export function withExecution<T>(options: ExecutionOptions, work: () => T): T {
  const outer = current;
  const deadline = performance.now() + (options.seconds ?? limits.seconds) * 1000;
  current = { ...options, deadline, allocated: 0, uncached: 0, memo: new Map(), cleanUps: [] };
  try {
    return work();
  } catch (error) {
    if (!(error instanceof RangeError && RUNTIME_LIMITS.test(error.message))) throw error;
    throw new PlanTooLargeError(
      `The query is too large to run (${error.message}); compute fewer or shorter fields.`,
    );
  } finally {
    for (const cleanUp of current.cleanUps) cleanUp();
    current = outer;
    options.cache?.trim();
  }
}

export function atEndOfRequest(cleanUp: () => void): void {
  current?.cleanUps.push(cleanUp);
}

/** Ends a request that was cancelled or has run out of time. Every allocation is a checkpoint too. */
export function checkpoint(): void {
  if (!current) return;
  if (current.isCancelled?.()) throw new CancelledError('The query was cancelled.');
  if (performance.now() > current.deadline) {
    throw new QueryError(
      `The query ran longer than ${current.seconds ?? limits.seconds} seconds; filter its rows earlier.`,
    );
  }
}

/** For loops whose steps are slow enough to matter, yet too quick to check each. */
export function checkpointEvery(step: number): void {
  if ((step & 1023) === 1023) checkpoint();
}

export function charge(bytes: number): void {
  if (!current) return;
  const budget = current.workingBytes ?? limits.workingBytes;
  current.uncached += bytes;
  if ((current.allocated += bytes) > budget) {
    throw new PlanTooLargeError(
      `The query needs more than ${Math.round(budget / 2 ** 20)} MiB of memory; filter its rows earlier or compute fewer fields.`,
    );
  }
}

export function allocatedBytes(): number {
  return current?.allocated ?? 0;
}

export function uncachedBytes(): number {
  return current?.uncached ?? 0;
}

function reserve(bytes: number): void {
  checkpoint();
  charge(bytes);
}

export function newIntegers(length: number): Int32Array {
  reserve(length * 4);
  return new Int32Array(length);
}

export function newNumbers(length: number): Float64Array {
  reserve(length * 8);
  return new Float64Array(length);
}

export function newFlags(length: number): Uint8Array {
  reserve(length);
  return new Uint8Array(length);
}

const serials = new WeakMap<object, number>();
let lastSerial = 0;

/** A number that stands for this very object in a cache key. */
export function serialOf(owner: object): number {
  if (!serials.has(owner)) serials.set(owner, ++lastSerial);
  return serials.get(owner)!;
}

function keyOf(owners: readonly object[], name: string): string {
  return `${owners.map(serialOf).join()}:${name}`;
}

/** Whether what is derived from `owner` will still be there for the next request. */
export function isCached(owner: object): boolean {
  return current?.cache?.holds(owner) ?? false;
}

/** What `remember` made earlier, if it is still there. */
export function recall<T>(owners: readonly object[], name: string): T | undefined {
  const key = keyOf(owners, name);
  return (current?.memo.get(key) ?? current?.cache?.get(key)) as T | undefined;
}

/** Makes something once: for as long as the cache allows if all it derives from is cached, else for this request. */
export function remember<T extends object>(owners: readonly object[], name: string, make: () => T): T {
  if (!owners.every(isCached) || !current?.cache) return rememberForRequest(owners, name, make);
  const key = keyOf(owners, name);
  const { cache, uncached } = current;
  const value = cache.get(key) ?? cache.set(key, make(), owners);
  current.uncached = uncached;
  return value as T;
}

/** Says of something remembered that few of its kind are ever asked for again. */
export function markPassing(value: object): void {
  current?.cache?.markPassing(value);
}

export function rememberForRequest<T>(owners: readonly object[], name: string, make: () => T): T {
  if (!current) return make();
  const key = keyOf(owners, name);
  if (!current.memo.has(key)) current.memo.set(key, make());
  return current.memo.get(key) as T;
}
