import { z } from 'zod';
import { InvalidRequestError } from '../query-error.js';
import type { Query } from '../query.js';
import { definitionSchema } from './schema.js';

/** A definition of the right types, in which anything may still be absent or out of range. */
export type Unchecked<T> = T extends string
  ? string
  : T extends readonly (infer Item)[]
    ? readonly Unchecked<Item>[]
    : T extends object
      ? { readonly [Key in keyof T]?: Unchecked<T[Key]> }
      : T;

export type Definition = Unchecked<
  Query & { page: { keys: string[]; revision: string; comparator: string } }
>;

/** Keys that hold a user's own value, which is kept whatever it is. */
const OPERANDS = new Set(['equals', 'gte', 'lt', 'value']);
/** Keys under which an empty list is not the same as none. */
const MAY_BE_EMPTY = new Set(['fields', 'window', 'groupby']);

export function decodeDefinitions(queries: unknown): Definition[] {
  return tidyDefinitions(decodeWith(z.object({ queries: z.array(definitionSchema) }), { queries }).queries);
}

/** For definitions that `definitionSchema` has accepted as part of a request. */
export function tidyDefinitions(decoded: readonly z.infer<typeof definitionSchema>[]): Definition[] {
  return omitEmpty(decoded, '') as Definition[];
}

export function decodeWith<T>(schema: z.ZodType<T>, input: unknown): T {
  const result = schema.safeParse(input, { jitless: true });
  if (result.success) return result.data;
  const { path, message } = result.error.issues[0]!;
  throw new InvalidRequestError(`${message}, at ${z.core.toDotPath(path) || 'the top level'}.`);
}

/** Go encodes each definition again before running it, and leaves out what is empty. */
function omitEmpty(value: unknown, key: string): unknown {
  if (OPERANDS.has(key) || key === 'in' || typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => omitEmpty(item, ''));
  return Object.fromEntries(
    Object.entries(value)
      .filter(([name, part]) => !isEmpty(part, name))
      .map(([name, part]) => [name, omitEmpty(part, name)]),
  );
}

function isEmpty(value: unknown, key: string): boolean {
  if (key === 'value') return value === undefined;
  if (value === null || value === undefined) return true;
  if (OPERANDS.has(key)) return false;
  return (
    value === '' || value === false || (Array.isArray(value) && value.length === 0 && !MAY_BE_EMPTY.has(key))
  );
}
