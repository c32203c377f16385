import { MILLISECONDS } from '../../engine/values/index.js';
import { rowKey } from '../../validators/plan/row-key.js';
import type { Cutoff, DetailCoverage, PagePosition, ViewData } from '../../validators/plan/view-data.js';
import type { FieldDefinition } from '../../validators/schema/document.js';
import type { Note } from './drawing.js';
import { countOf, formatCount } from './format/count.js';
import { formatDay, formatInstant } from './format/time.js';
import { fieldTitle } from './format/titles.js';

/** Long enough for a quiet weekend to pass without a warning. */
const STALE_AFTER_MILLISECONDS = 3 * MILLISECONDS.day;

/** What a reader must know to trust a view, warnings first. */
export function notesOn(data: ViewData, fields: readonly FieldDefinition[], now: number | undefined): Note[] {
  if (data.state === 'error' || data.state === 'unavailable') return [];
  const texts: [Note['kind'], (string | undefined)[]][] = [
    ['stale', [describeStaleness(data, now)]],
    [
      'partial',
      [data.metadata?.completeness === 'partial' ? 'Partial: some of the evidence is missing' : undefined],
    ],
    ['cutoff', data.cutoffs.map((cutoff) => describeCutoff(cutoff, data.rows.length))],
    ['page', [data.page && describePage(data.page)]],
    ['unknown', fields.flatMap((field) => describeBounds(data, field))],
    ['detail', [data.detail && describeDetail(data.detail)]],
    ['window', [describeWindow(data)]],
    ['source', [data.sources.length > 0 ? `Source: ${data.sources.join(', ')}` : undefined]],
  ];
  return texts.flatMap(([kind, list]) => list.flatMap((text) => (text ? [{ kind, text }] : [])));
}

function describeStaleness({ metadata, evaluatedAt }: ViewData, now: number | undefined): string | undefined {
  const newest = Date.parse(evaluatedAt);
  const isOld = now !== undefined && now - newest > STALE_AFTER_MILLISECONDS;
  if (!isOld && metadata?.freshness !== 'stale') return undefined;
  return newest > 0 ? `Stale: data as of ${formatDay(newest)}` : undefined;
}

function describeCutoff({ by, query, kept, total }: Cutoff, shownCount: number): string {
  const share = `first ${formatCount(kept)} of ${countOf(total, 'row')}`;
  const cutsShownRows = by === 'view' || (by === 'query' && kept === shownCount);
  return cutsShownRows ? `Showing the ${share}` : `Uses the ${share} of “${query}”`;
}

function describePage({ index, size, total }: PagePosition): string {
  if (total <= size) return countOf(total, 'row');
  const [first, last] = [index * size + 1, Math.min(total, (index + 1) * size)].map(formatCount);
  return `${first === last ? `Row ${first}` : `Rows ${first} to ${last}`} of ${formatCount(total)}`;
}

function describeBounds({ rows }: ViewData, field: FieldDefinition): string[] {
  const caveats = rows.map((row) => row.caveats.get(rowKey(field)));
  return (['lower-bound', 'approximate'] as const).flatMap((kind) => {
    const matching = caveats.filter((caveat) => caveat?.kind === kind);
    const only = rows.length === 1 ? matching[0] : undefined;
    const meaning = kind === 'lower-bound' ? '≥ marks a lower bound' : '≈ marks an approximation';
    if (only && 'known' in only) {
      return [`${meaning}: known for ${formatCount(only.known)} of ${countOf(only.total, 'record')}`];
    }
    return matching.length > 0 ? [`${meaning}: some records have no value for ${fieldTitle(field)}`] : [];
  });
}

function describeDetail({ runsWithDetail, runs, since }: DetailCoverage): string {
  const share = `Detail for ${formatCount(runsWithDetail)} of ${countOf(runs, 'run')}`;
  return since ? `${share}, since ${formatDay(Date.parse(since))}` : share;
}

function describeWindow({ span, evaluatedAt }: ViewData): string | undefined {
  const [start, end] = [span?.start, span?.end].map((time) => time && formatInstant(Date.parse(time)));
  if (start && end) return start === end ? start : `${start.replace(' UTC', '')} to ${end}`;
  if (start) return `Since ${start}`;
  if (end) return `Before ${end}`;
  const newest = Date.parse(evaluatedAt);
  return newest > 0 ? `As of ${formatInstant(newest)}` : undefined;
}
