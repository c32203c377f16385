import { MAX_PREVIEW_ROWS, PREVIEW_PAGE_ID } from '../../limits.js';
import type { Place } from '../part.js';
import { misplaced, quote } from './general.js';

export const onePage = 'A preview has exactly one page. Put this one in a document of its own.';
export const customPage = 'The page of a preview must have "kind: custom".';
export const pageId = `The page of a preview must have "id: ${PREVIEW_PAGE_ID}".`;
export const dataMark = 'A preview draws only the marks metric, table, list and chart.';
export const viewLimit = `Each view of a preview needs a "limit" of at most ${MAX_PREVIEW_ROWS} in its data.`;

export function onlyInDashboards(place: Place): string {
  return misplaced(place, 'is for full dashboards, not for previews; remove it');
}

export function readsTable(table: string): string {
  return `A preview cannot show the table ${quote(table)} directly. Declare a query with "from: ${table}" and a limit, and name that here.`;
}

export function queryLimit(view: string | undefined, most: number): string {
  const reader = view === undefined ? 'a view' : `the view ${quote(view)}`;
  const why = most < MAX_PREVIEW_ROWS ? `, which is the limit of ${reader}` : `, because ${reader} reads it`;
  return `This query needs a "limit" of at most ${most}${why}.`;
}
