import { MAX_PREVIEW_ROWS } from '../../limits.js';
import { chartTypes } from '../../schema/chart-types.js';
import type { ChartType } from '../../schema/document.js';
import type { Place } from '../part.js';
import { MAX_CATEGORIES } from '../views/chart.js';
import { type Change, set } from './remedy.js';

/** The largest limit that a view may have. */
export function mostRowsOf(view: Place): number {
  const isCapped = chartTypes[view.child('chart').text as ChartType]?.limitCode !== undefined;
  return isCapped ? MAX_CATEGORIES : MAX_PREVIEW_ROWS;
}

/** The largest limit that a query which the view reads may have. */
export function rowsShownBy(view: Place): number {
  return Math.min(limitAt(view.child('data')) ?? Infinity, mostRowsOf(view));
}

export function limitAt(holder: Place): number | undefined {
  const { raw } = holder.child('limit');
  return Number.isInteger(raw) && Number(raw) > 0 ? Number(raw) : undefined;
}

export function limitView(view: Place, limit: number): Change[] {
  const data = view.child('data');
  return limitAt(data) === limit || view.child('layer').isWritten ? [] : [set(data.child('limit'), limit)];
}
