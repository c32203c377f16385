import type { TimeUnit } from '../../../../validators/schema/document.js';
import {
  buckets,
  DAY,
  every,
  everyMonths,
  everyWeeks,
  HOUR,
  type Interval,
  MINUTE,
} from '../data/intervals.js';
import type { Place } from '../data/places.js';
import { extentOf, LABEL_GAP, LINE_HEIGHT, type PlaceAxis, type Tick } from './axis.js';

/** Room for `Mar 30` and a gap. */
const TICK_SPACING = 58;
const OVERHANG = 18;

const inUtc = (options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat =>
  new Intl.DateTimeFormat('en-US', { ...options, timeZone: 'UTC' });
const clock = inUtc({ hour: '2-digit', minute: '2-digit', hourCycle: 'h23' });
const day = inUtc({ month: 'short', day: 'numeric' });
const month = inUtc({ month: 'short' });
const year = inUtc({ year: 'numeric' });

const tickIntervals = [
  ...[1, 5, 15, 30].map((count) => every(count * MINUTE)),
  ...[1, 2, 3, 6, 12].map((count) => every(count * HOUR)),
  ...[1, 2, 3].map((count) => every(count * DAY)),
  ...[1, 2, 3].map(everyWeeks),
  ...[1, 2, 3, 6, 12].map(everyMonths),
];

/** `inset` is the room in pixels that marks at either end need. */
export function timeAxis(
  places: readonly Place[],
  unit: TimeUnit | undefined,
  width: number,
  inset: number,
): PlaceAxis {
  const instants = [...new Set(places.map(({ instant }) => instant!))].sort((a, b) => a - b);
  const [first, last] = extentOf(instants);
  const bucket = unit && buckets[unit];
  const [closest] = extentOf(instants.slice(1).map((instant, index) => instant - instants[index]!));
  const step = bucket?.length ?? (instants.length > 1 ? closest : HOUR);
  const margin = Math.max(step / 2, ((last - first) * inset) / (width - 2 * inset));
  const domain: [number, number] = [first - margin, last + margin];
  const leastInterval = Math.max(bucket?.length ?? 0, ((domain[1] - domain[0]) * TICK_SPACING) / width);
  const interval = tickIntervals.find(({ length }) => length >= leastInterval) ?? everyYears(leastInterval);
  return {
    kind: 'ticked',
    domain,
    ticks: labelTicks(tickInstants(interval, domain, first), interval),
    depth: LABEL_GAP + 2 * LINE_HEIGHT,
    overhang: [OVERHANG, Math.max(0, OVERHANG - (margin * width) / (domain[1] - domain[0]))],
    step,
    position: ({ instant }) => instant!,
    areNeighbours: (before, after) => !bucket || after.instant! <= bucket.next(before.instant!),
  };
}

function everyYears(leastLength: number): Interval {
  return every(Math.ceil(leastLength / (365 * DAY)) * 365.2425 * DAY, 2 * DAY);
}

function tickInstants(
  interval: Interval,
  [start, end]: readonly [number, number],
  fallback: number,
): number[] {
  const instants: number[] = [];
  for (let instant = interval.next(interval.floor(start)); instant < end; instant = interval.next(instant)) {
    instants.push(instant);
  }
  return instants.length > 0 ? instants : [fallback];
}

/** A second line gives the day or the year, on the first tick and wherever it changes. */
function labelTicks(instants: readonly number[], { length }: Interval): Tick[] {
  const [own, context] = length < DAY ? [clock, day] : [length < buckets.month.length ? day : month, year];
  return instants.map((value, index) => {
    const isNew = index === 0 || context.format(value) !== context.format(instants[index - 1]);
    return { value, text: isNew ? [own.format(value), context.format(value)] : own.format(value) };
  });
}
