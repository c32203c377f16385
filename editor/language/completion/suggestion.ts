import type { Description } from '../describe.js';
import { type Scalar, writeScalar } from '../write-scalar.js';
import type { Site } from './site.js';

export interface Suggestion extends Description {
  readonly kind:
    'key' | 'word' | 'value' | 'field' | 'table' | 'query' | 'unit' | 'card' | 'function' | 'snippet';
  readonly label: string;
  /** In the snippet syntax of Monaco and LSP, indented in full. */
  readonly snippet: string;
  /** It ends where something else is to be chosen. */
  readonly continues?: boolean;
}

export function escapeSnippet(text: string): string {
  return text.replace(/[\\$]/g, '\\$&');
}

/** A key or a value as it is written at a site, in the quotes that the author began with. */
export function spell(value: Scalar, { style, token }: Site): string {
  return escapeSnippet(writeScalar(value, style === 'json' ? '"' : token.quote));
}

export function suggest(
  kind: Suggestion['kind'],
  value: Scalar,
  description: Description,
  site: Site,
): Suggestion {
  return { kind, label: String(value), snippet: spell(value, site), ...description };
}
