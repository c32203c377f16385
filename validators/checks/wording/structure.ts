/** What is said of a value that does not have the form its definition gives. */
import * as z from 'zod';
import { kindOf, kindsOf, type ValueKind } from '../../schema/value-kinds.js';
import type { Place } from '../part.js';
import { capitalise, mustBe, nameOf, quote, series } from './general.js';

const MOST_WORDS_LISTED = 16;

const kindNames: Record<ValueKind, string> = {
  text: 'text',
  number: 'a number',
  boolean: 'true or false',
  null: 'null',
  list: 'a list',
  mapping: 'a mapping',
};

function expectedNumber({ minValue, maxValue, format }: z.ZodNumber): string {
  const noun = format === 'safeint' ? 'a whole number' : 'a number';
  if (!Number.isFinite(minValue)) return noun;
  if (!Number.isFinite(maxValue)) return `${noun} above ${minValue}`;
  if (maxValue === Number.MAX_SAFE_INTEGER) return `${noun} of at least ${minValue}`;
  return `${noun} from ${minValue} to ${maxValue!.toLocaleString('en')}`;
}

function expectedMapping({ shape }: z.ZodObject): string {
  const needed = Object.keys(shape).filter((key) => !(shape[key] instanceof z.ZodOptional));
  if (needed.length > 0) return `a mapping with ${series(needed.map(quote), 'and')}`;
  const examples = Object.keys(shape).slice(0, 3);
  return examples.length > 0
    ? `a mapping with keys such as ${series(examples.map(quote), 'or')}`
    : 'a mapping';
}

function expected(definition: z.ZodType): string {
  if (definition instanceof z.ZodNumber) return expectedNumber(definition);
  if (definition instanceof z.ZodObject) return expectedMapping(definition);
  if (definition instanceof z.ZodLiteral) return String(definition.value);
  if (definition instanceof z.ZodEnum && definition.options.length <= MOST_WORDS_LISTED) {
    return series(definition.options.map(quote), 'or');
  }
  const kinds = kindsOf(definition);
  return kinds.length > 2
    ? 'a single value'
    : series(
        kinds.map((kind) => kindNames[kind]),
        'or',
      );
}

export function missing(place: Place, definition: z.ZodType): string {
  return `${capitalise(nameOf(place.parent!))} needs ${nameOf(place)}: ${expected(definition)}.`;
}

export function malformed(place: Place, definition: z.ZodType): string {
  const kind = kindOf(place.raw);
  if (kind === 'null' || place.raw === '') {
    return `${capitalise(nameOf(place))} is empty. It must be ${expected(definition)}.`;
  }
  const kinds = kindsOf(definition);
  if (kinds.includes(kind)) return mustBe(place, expected(definition));
  const found = kind === 'boolean' ? String(place.raw) : kindNames[kind];
  const needsQuotes = kinds.includes('text') && (kind === 'number' || kind === 'boolean');
  return (
    mustBe(place, `${expected(definition)}, not ${found}`) + (needsQuotes ? ' Text goes in quotes.' : '')
  );
}

export function tooFew(place: Place, least: number): string {
  return `${capitalise(nameOf(place))} needs at least ${least === 1 ? 'one item' : `${least} items`}.`;
}

export function tooMany(place: Place, most: number): string {
  return `${capitalise(nameOf(place))} may hold at most ${most} ${place.isList ? 'items' : 'characters'}.`;
}

export function keyOf(holder: Place): string {
  return `a key of ${nameOf(holder)}`;
}

export function valueFor(place: Place): string {
  return `a value for ${nameOf(place)}`;
}
