/** The sentences that many rules share, and the ways in which all messages name things. */
import { looksSecret } from '../../schema/secrets.js';
import type { Place } from '../part.js';

const LONGEST_QUOTE = 60;
const MOST_LISTED = 16;
const EXAMPLES_LISTED = 10;

const itemNouns = new Map<unknown, string>([
  ['queries', 'query'],
  ['pages', 'page'],
  ['views', 'view'],
  ['sections', 'section'],
]);

/** The author's text on one line, shortened, and withheld if it may be a secret. */
export function quote(value: unknown): string {
  const text = String(value);
  if (looksSecret(text)) return 'this value';
  return JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text);
}

export function series(words: readonly string[], conjunction: 'and' | 'or'): string {
  return words.length < 2
    ? words.join('')
    : `${words.slice(0, -1).join(', ')} ${conjunction} ${words.at(-1)}`;
}

export function capitalise(phrase: string): string {
  return phrase.charAt(0).toUpperCase() + phrase.slice(1);
}

/** Such as `"encoding"`, `the view "costs"` or `item 2 of "columns"`. */
export function nameOf(place: Place): string {
  if (!place.parent) return 'the document';
  if (typeof place.key !== 'number') return quote(place.key);
  const noun = itemNouns.get(place.parent.key);
  const name = place.child('id').text ?? place.child('name').text;
  return noun && name ? `the ${noun} ${quote(name)}` : `item ${place.key + 1} of ${nameOf(place.parent)}`;
}

function listed(name: string): string {
  const quoted = quote(name);
  return /^"[\w.-]+"$/.test(quoted) ? name : quoted;
}

function allowed(candidates: readonly string[]): string {
  if (candidates.length === 0) return 'None is declared yet.';
  if (candidates.length <= MOST_LISTED) return `Allowed here: ${candidates.map(listed).join(', ')}.`;
  const examples = candidates.slice(0, EXAMPLES_LISTED).map(listed);
  return `Allowed here: ${examples.join(', ')} and ${candidates.length - EXAMPLES_LISTED} more.`;
}

interface UnknownName {
  name: string;
  noun: string;
  candidates: readonly string[];
  suggestion?: string;
  reason?: string;
}

export function unknownName({ name, noun, candidates, suggestion, reason }: UnknownName): string {
  const advice = reason ?? (suggestion === undefined ? undefined : `Did you mean ${quote(suggestion)}?`);
  return [`${capitalise(quote(name))} is not ${noun}.`, advice, allowed(candidates)]
    .filter(Boolean)
    .join(' ');
}

export function needs(needer: string, place: Place): string {
  return `${capitalise(needer)} needs ${nameOf(place)}.`;
}

export function misplaced(place: Place, reason: string): string {
  return `${capitalise(nameOf(place))} ${reason}.`;
}

export function mustBe(place: Place, expected: string): string {
  return `${capitalise(nameOf(place))} must be ${expected}.`;
}

export function repeated(noun: string, value: unknown): string {
  return `The ${noun} ${quote(value)} is used twice. Change or remove one of them.`;
}

export function repeatedKey(place: Place): string {
  return `The key ${nameOf(place)} is written twice. Keep one of them.`;
}

export function exactlyOne(subject: string, choices: readonly (string | readonly string[])[]): string {
  const names = choices.map((choice) => [choice].flat().join('/'));
  return `${capitalise(subject)} needs exactly one of ${series(names, 'or')}.`;
}

export function onlyFor(user: string): string {
  return `is only for ${user}`;
}

export function notFor(user: string): string {
  return `is not allowed on ${user}`;
}

export function annotationsTooLong(length: number, most: number): string {
  return `subject, objective and acceptance hold ${length} characters together. Shorten them to ${most}.`;
}

export function endsBeforeStart(start: Place, end: Place): string {
  return mustBe(end, `later than ${nameOf(start)}`);
}

export const rangeWithBounds = 'cannot stand beside start or end; keep one way of giving the window';

export function blankText(place: Place): string {
  return `${capitalise(nameOf(place))} must not be blank here.`;
}
