import { stringify } from 'yaml';

export type Scalar = string | number | boolean;

/** Spells a value so that it reads back the same in block and flow YAML. `quote` asks for that kind of quotes. */
export function writeScalar(value: Scalar, quote: string): string {
  if (typeof value !== 'string' || quote === '"' || /\p{Cc}/u.test(value)) return JSON.stringify(value);
  const list = stringify([value], {
    collectionStyle: 'flow',
    flowCollectionPadding: false,
    lineWidth: 0,
    singleQuote: true,
    defaultStringType: quote ? 'QUOTE_SINGLE' : 'PLAIN',
  });
  return list.trim().slice(1, -1);
}

/** The quote that a written scalar starts with, or '' for a plain one. */
export function quoteAt(text: string, offset: number): string {
  return /['"]/.test(text.charAt(offset)) ? text.charAt(offset) : '';
}
