/** Stretches of UTC time. Instants are milliseconds since 1970, so the reader's time zone never enters. */
import type { TimeUnit } from '../../../../validators/schema/document.js';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
const FIRST_MONDAY = 4 * DAY;

export interface Interval {
  /** For months, the least they can last. */
  length: number;
  floor(instant: number): number;
  next(start: number): number;
}

export function every(length: number, origin = 0): Interval {
  return {
    length,
    floor: (instant) => Math.floor((instant - origin) / length) * length + origin,
    next: (start) => start + length,
  };
}

export function everyWeeks(count: number): Interval {
  return every(count * 7 * DAY, FIRST_MONDAY);
}

export function everyMonths(count: number): Interval {
  const startOf = (instant: number, ahead: number): number => {
    const date = new Date(instant);
    return Date.UTC(date.getUTCFullYear(), (Math.floor(date.getUTCMonth() / count) + ahead) * count);
  };
  return {
    length: count * 28 * DAY,
    floor: (instant) => startOf(instant, 0),
    next: (start) => startOf(start, 1),
  };
}

export const buckets: Record<TimeUnit, Interval> = {
  hour: every(HOUR),
  day: every(DAY),
  week: everyWeeks(1),
  month: everyMonths(1),
};
