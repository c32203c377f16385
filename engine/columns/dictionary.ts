import type { Value } from '../query.js';
import { identityOf, isStructured } from '../values/index.js';
import type { Sized } from './cache.js';
import { charge, checkpointEvery, newIntegers, remember } from './execution.js';

/** The blank values have fixed codes, so that a loop can test for them without looking anything up. */
export const MISSING = 0;
export const NULL = 1;
export const EMPTY = 2;

const POINTER_BYTES = 8;
const VALUE_BYTES = 32;
const MAP_ENTRY_BYTES = 40;

/** Distinct values, each known by its position: its code. */
export interface Dictionary extends Sized {
  readonly values: readonly Value[];
  /** True when every value that is not nil is text, so that different codes have different spellings. */
  readonly isAllText: boolean;
  /** A dictionary whose values this one starts with, under the same codes. */
  readonly base?: Dictionary;
}

export class DictionaryBuilder {
  readonly #values: Value[] = [undefined, null, ''];
  readonly #structured = new Map<string, number>();
  /** Absent while text arrives in ascending order, as IDs do: such values are distinct without hashing. */
  #scalars: Map<Value, number> | undefined;
  #lastCode = EMPTY;
  #isAllText = true;
  #bytes = 0;

  codeOf(value: Value): number {
    if (value === undefined) return MISSING;
    if (value === null) return NULL;
    if (value === '') return EMPTY;
    if (value === this.#values[this.#lastCode]) return this.#lastCode;
    if (typeof value === 'object') return this.#codeOfStructured(value);
    return (this.#lastCode = this.#codeOfScalar(value));
  }

  finish(): Dictionary {
    return { values: this.#values, isAllText: this.#isAllText, bytes: this.#bytes };
  }

  #codeOfScalar(value: string | number | boolean): number {
    const isText = typeof value === 'string';
    if (!this.#scalars) {
      if (isText && value > (this.#values[this.#lastCode] as string)) return this.#add(value, value.length);
      this.#scalars = new Map();
      for (let code = EMPTY + 1; code < this.#values.length; code++)
        this.#scalars.set(this.#values[code], code);
    }
    let code = this.#scalars.get(value);
    if (code === undefined) this.#scalars.set(value, (code = this.#add(value, isText ? value.length : 0)));
    return code;
  }

  #codeOfStructured(value: Value): number {
    const identity = identityOf(value);
    let code = this.#structured.get(identity);
    if (code === undefined) this.#structured.set(identity, (code = this.#add(value, identity.length * 2)));
    return code;
  }

  #add(value: Value, bytes: number): number {
    charge(bytes + VALUE_BYTES);
    this.#bytes += bytes + VALUE_BYTES;
    this.#isAllText &&= typeof value === 'string';
    return this.#values.push(value) - 1;
  }
}

/** `base` followed by the values of a far smaller dictionary that it lacks, and the new code of each of those. */
export function extend(base: Dictionary, small: Dictionary): { dictionary: Dictionary; codes: Int32Array } {
  const structured = new Map(small.values.filter(isStructured).map((value) => [identityOf(value), value]));
  const keyOf = (value: Value): Value =>
    isStructured(value) ? (structured.get(identityOf(value)) ?? value) : value;
  const unmatched = new Map(small.values.map((value, code) => [value, code]));
  const codes = newIntegers(small.values.length);
  for (let code = 0; code < base.values.length && unmatched.size > 0; code++) {
    checkpointEvery(code);
    const key = keyOf(base.values[code]);
    if (!unmatched.has(key)) continue;
    codes[unmatched.get(key)!] = code;
    unmatched.delete(key);
  }
  if (unmatched.size === 0) return { dictionary: base, codes };

  const added = [...unmatched.values()];
  added.forEach((code, place) => (codes[code] = base.values.length + place));
  const values = base.values.concat(added.map((code) => small.values[code]));
  const bytes = values.length * POINTER_BYTES + small.bytes;
  charge(bytes);
  return { dictionary: { values, isAllText: base.isAllText && small.isAllText, bytes, base }, codes };
}

/** The code of each value, for a dictionary of text. */
export function codesByText(dictionary: Dictionary): ReadonlyMap<Value, number> {
  return remember([dictionary], 'codes by text', () => {
    const bytes = dictionary.values.length * MAP_ENTRY_BYTES;
    charge(bytes);
    const codes = new Map<Value, number>();
    dictionary.values.forEach((value, code) => codes.set(value, code));
    return { codes, bytes };
  }).codes;
}
