/** Each reading gives NaN for a value that is no number, which no JSON value can be mistaken for. */
import type { Value } from '../query.js';
import { isBlank, isObject, spell } from './spelling.js';

export function finiteOrNaN(number: number): number {
  return Number.isFinite(number) ? number : NaN;
}

export function numberOrNull(number: number): number | null {
  // Adding zero turns -0 into 0, as JSON would.
  return Number.isFinite(number) ? number + 0 : null;
}

/** For compute functions, bounds, windows and predictions: numbers and numeric text. */
export function strictNumber(value: Value): number {
  if (typeof value === 'number') return finiteOrNaN(value);
  return typeof value === 'string' && value !== '' ? finiteOrNaN(Number(value)) : NaN;
}

/** For reducers and temporal measures: booleans and arrays count too. */
export function looseNumber(value: Value): number {
  if (isBlank(value) || isObject(value)) return NaN;
  return finiteOrNaN(Number(Array.isArray(value) ? spell(value) : value));
}
