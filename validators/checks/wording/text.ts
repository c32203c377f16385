/** What is said of text that cannot be read as one YAML mapping. The parser's own words may quote secrets. */
import type { ErrorCode } from 'yaml';
import { MAX_DOCUMENT_LENGTH, MAX_NESTING } from '../../limits.js';

export const blank = 'The document is empty. Start with language-version: "0.1.0" and a dashboard.';
export const tooLong = `A document holds at most ${MAX_DOCUMENT_LENGTH.toLocaleString('en')} characters. Split it up.`;
export const tooDeep = `Mappings and lists may nest at most ${MAX_NESTING} deep.`;
export const alias =
  'YAML aliases are not allowed. Write the value out, or put text that starts with * in quotes.';
export const tag = 'YAML tags are not allowed. Remove the tag, or put text that starts with ! in quotes.';
export const bareReturn = 'This line ends in a bare carriage return. Save the file with LF or CRLF.';
export const secondDocument = 'A second YAML document starts here. Keep one document in each file.';
export const notAMapping = 'The document must be a mapping of keys to values.';

export function neverClosed(opening: string): string {
  const closing = { '[': ']', '{': '}' }[opening] ?? opening;
  return `This ${opening} is never closed. Add its ${closing}, and indent any lines in between.`;
}

const indentation = 'The indentation is off. Line up the keys of a mapping, and the dashes of a list.';
const colon = 'A key needs a colon and a space after it, and must line up with the keys beside it.';

const syntaxMistakes: Partial<Record<ErrorCode, string>> = {
  BAD_INDENT: indentation,
  TAB_AS_INDENT: 'YAML is indented with spaces. Replace the tab.',
  BAD_DQ_ESCAPE: 'This is no escape that YAML knows. Double the backslash, or use single quotes.',
  BAD_SCALAR_START: 'Text that starts with this character must be in quotes.',
  BLOCK_AS_IMPLICIT_KEY: 'A value that holds a colon and a space must be in quotes.',
  BLOCK_IN_FLOW: 'Inside brackets or braces, separate the items with commas.',
  MULTILINE_IMPLICIT_KEY: colon,
  MISSING_CHAR:
    'Something is missing here: a colon after a key, a dash before an item, or a comma or space between two.',
  NON_STRING_KEY: 'A key must be plain text.',
  UNEXPECTED_TOKEN: 'This does not belong here. Check the indentation, brackets and quotes before it.',
};

/** Habits from other formats, which the parser would report as something else. */
export const foreignSyntax = [
  { sign: /^```/m, message: 'This is a Markdown code fence. Remove it, and the one that closes it.' },
  { sign: /(?<=^[ \t]{0,80})\/[/*]/m, message: 'A comment starts with #, in JSON as well as in YAML.' },
];

export function badSyntax(code: ErrorCode): string {
  return syntaxMistakes[code] ?? 'This is not valid YAML.';
}
