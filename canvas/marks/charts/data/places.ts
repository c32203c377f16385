import { rowKey } from '../../../../validators/plan/row-key.js';
import type { ViewData, ViewRow } from '../../../../validators/plan/view-data.js';
import { temporalNames } from '../../../../validators/catalog/field-names.js';
import type { FieldDefinition, TimeUnit } from '../../../../validators/schema/document.js';
import { formatBucket, formatInstant } from '../../format/time.js';
import { fieldTitle } from '../../format/titles.js';
import { instantOf } from '../../format/value.js';
import type { ChartContext } from '../chart.js';
import { countNote } from '../notes.js';
import { type Category, readCategory } from './categories.js';
import { buckets } from './intervals.js';

/** Where a row sits along x: at a category, an instant, or the start of a bucket of time. */
export interface Place extends Category {
  instant?: number;
  /** The data covers only a part of this bucket. */
  isPartial?: boolean;
}

export interface Places {
  title: string;
  isTemporal: boolean;
  unit?: TimeUnit;
  notes: string[];
  /** Nothing for a row whose time is unknown. */
  read(row: ViewRow): Place | undefined;
}

/** Without a window, a first record this early in its bucket is no sign that evidence is missing before it. */
const EARLY_SHARE = 0.1;

export function isTemporal(field: FieldDefinition): boolean {
  return field.type ? field.type === 'temporal' : temporalNames.has(field.field);
}

export function categoryPlaces(field: FieldDefinition, context: ChartContext): Places {
  return {
    title: fieldTitle(field),
    isTemporal: false,
    notes: [],
    read: (row) => readCategory(row, field, context),
  };
}

export function timePlaces(field: FieldDefinition, { data }: ChartContext): Places {
  const instantIn = (row: ViewRow): number | undefined => {
    const instant = instantOf(row.values[rowKey(field)], field);
    return Number.isFinite(instant) ? instant : undefined;
  };
  const instants = data.rows.flatMap((row) => instantIn(row) ?? []);
  const unit = field['time-unit'] ?? impliedUnit(instants);
  const isPartial = (start: number): boolean => unit !== undefined && isPartialBucket(start, unit, data);
  const partialCount = new Set(instants.filter(isPartial)).size;
  return {
    title: `${fieldTitle(field)} (${unit ? `by ${unit}, ` : ''}UTC)`,
    isTemporal: true,
    unit,
    notes: [
      ...countNote(data.rows.length - instants.length, 'row', 'left out: the time is unknown'),
      ...countNote(partialCount, unit ?? '', 'only partly covered by the data, and drawn faded'),
    ],
    read(row) {
      const instant = instantIn(row);
      if (instant === undefined) return undefined;
      const time = unit ? formatBucket(instant, unit) : formatInstant(instant);
      const name = isPartial(instant) ? `${time} (partial)` : time;
      return { key: String(instant), name, label: name, instant, isPartial: isPartial(instant) };
    },
  };
}

/** Layers take no `time-unit`, so their queries bucket the time, which shows in every time starting a bucket. */
function impliedUnit(instants: readonly number[]): TimeUnit | undefined {
  const times = [...new Set(instants)];
  const fits = (unit: TimeUnit): boolean => times.every((time) => buckets[unit].floor(time) === time);
  // One or two times could all be Mondays, or on the hour, by chance.
  const candidates = times.length > 2 ? (['month', 'week', 'day', 'hour'] as const) : (['day'] as const);
  return times.length > 0 ? candidates.find(fits) : undefined;
}

function isPartialBucket(start: number, unit: TimeUnit, { span, evaluatedAt }: ViewData): boolean {
  const end = buckets[unit].next(start);
  const isWindow = span?.kind === 'window';
  const allowance = isWindow ? 0 : (end - start) * EARLY_SHARE;
  const starts = span?.start ? [Date.parse(span.start) - allowance] : [];
  const ends = [evaluatedAt, ...(isWindow && span.end ? [span.end] : [])].map(Date.parse);
  return [...starts, ...ends].some((edge) => start < edge && edge < end);
}
