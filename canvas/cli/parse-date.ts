import { InvalidArgumentError } from 'commander';
import { AGE_UNITS, strictTime } from '../../engine/values/time.js';

const AGE = /^(\d{1,5}) ?(h|hours?|d|days?|w|weeks?)( ago)?$/i;
const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const TIME = String.raw`(?:[T ](?<time>\d\d:\d\d)(?<seconds>:\d\d(?:\.\d+)?)? ?(?<zone>Z|UTC|GMT|[+-]\d\d:?\d\d)?)?`;
/** Only spellings with one reading: the year comes first, or the month is a word. */
const DATES = [
  String.raw`(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)`,
  String.raw`(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)`,
  String.raw`(?<day>\d\d?)[ -](?<month>[a-z]{3,})\.?,?[ -](?<year>\d{4})`,
  String.raw`(?<month>[a-z]{3,})\.? (?<day>\d\d?),? (?<year>\d{4})`,
].map((date) => new RegExp(`^${date}${TIME}$`, 'i'));

/** An option's date, time or age, in epoch milliseconds. With no zone it is in UTC, as all evidence is. */
export function parseDate(given: string, now = Date.now()): number {
  const text = given.trim();
  const [, count, unit] = AGE.exec(text) ?? [];
  if (unit) return now - Number(count) * AGE_UNITS[unit[0]!.toLowerCase()]!;
  const parts = DATES.map((date) => date.exec(text)?.groups).find(Boolean);
  const instant = parts ? strictTime(inRfc3339(parts)) : NaN;
  if (!Number.isNaN(instant)) return instant;
  const problem = /^\d\d?[-/.]\d\d?[-/.]\d+$/.test(text)
    ? 'Its day and month could be either way round.'
    : 'It is no date that exists or that can be read.';
  throw new InvalidArgumentError(
    `${problem} Write it like 2026-03-01, 1 March 2026 or 2026-03-01T09:30Z, or as an age like 30d.`,
  );
}

function inRfc3339(parts: Record<string, string | undefined>): string {
  const { year, month = '', day, time = '00:00', seconds = ':00', zone = 'Z' } = parts;
  const monthNumber = Number(month) || MONTHS.findIndex((name) => name.startsWith(month.toLowerCase())) + 1;
  const offset = /^[+-]/.test(zone) ? zone.replace(/:?(\d\d)$/, ':$1') : 'Z';
  const padded = (number: unknown): string => String(number).padStart(2, '0');
  return `${year}-${padded(monthNumber)}-${padded(day)}T${time}${seconds}${offset}`;
}
