import type { FieldDefinition } from '../schema/document.js';
import type { QueryChain } from './query-chain.js';

/** By field, the words that stand for its stored values. The key `''` is for a blank, and the word `''` makes one. */
export type Words = ReadonlyMap<string, Readonly<Record<string, string>>>;

export function wordFor(words: Words, field: string, value: string): string {
  return new Map(Object.entries(words.get(field) ?? {})).get(value) ?? value;
}

/** Done in the query, so that a search and a sort go by what the reader sees. */
export function putInWords(chain: QueryChain, fields: readonly FieldDefinition[], words: Words): void {
  for (const { field } of fields) {
    for (const [value, word] of Object.entries(words.get(field) ?? {})) {
      const isMeant = value ? chain.compute('equals-any', field, { value }) : chain.isBlank(field);
      chain.computeAs(field, 'if', isMeant, { value: word }, field);
    }
  }
}
