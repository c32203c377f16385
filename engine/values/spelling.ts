import type { Json, Value } from '../query.js';

export type Structured = Extract<Json, object>;
export type JsonObject = Exclude<Structured, readonly Json[]>;

export function isNil(value: unknown): value is null | undefined {
  return value === null || value === undefined;
}

export function isBlank(value: unknown): value is null | undefined | '' {
  return isNil(value) || value === '';
}

export function isStructured(value: Value): value is Structured {
  return typeof value === 'object' && value !== null;
}

export function isObject(value: Value): value is JsonObject {
  return isStructured(value) && !Array.isArray(value);
}

/** What equality, searching and sorting see. Unlike `String`, it cannot be upset by a key called `toString`. */
export function spell(value: Value): string {
  if (typeof value === 'string') return value;
  if (isObject(value)) return '[object Object]';
  if (isStructured(value)) return value.map((item) => (item === null ? '' : spell(item))).join(',');
  return String(value ?? null);
}

/** What text functions and join keys see: nothing for a nil or structured value. */
export function textOf(value: Value): string {
  return isNil(value) || isStructured(value) ? '' : String(value);
}

/** The language's equality: by spelling, with nil answering to null and to `unknown`. */
export function same(value: Value, candidate: Value): boolean {
  return isNil(value) ? isNil(candidate) || candidate === 'unknown' : spell(value) === spell(candidate);
}

/** Equal for two values exactly when they are the same JSON, whatever the order of their keys. */
export function identityOf(value: Value): string {
  return JSON.stringify(value ?? null, (_key, part: Json) =>
    isObject(part) ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part,
  );
}
