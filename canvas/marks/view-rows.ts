import type { Row, Value } from '../../engine/query.js';
import { describeCaveat } from '../../validators/plan/describe-caveat.js';
import { rowKey } from '../../validators/plan/row-key.js';
import type { ViewRow } from '../../validators/plan/view-data.js';
import type { Dashboard, View } from '../../validators/schema/document.js';
import { valueAt } from './cell.js';
import { shownFields } from './shown-fields.js';

/**
 * The unformatted values that a view shows, null where unknown. A field with a lower bound in any row is followed by
 * `<field> (note)`, since a bare number in a file would pass for the whole truth.
 */
export function exportedRows(dashboard: Dashboard, view: View, rows: readonly ViewRow[]): Row[] {
  const others = [view.tree?.['id-field'], view.tree?.['parent-field'], view.encoding.href?.field];
  const keys = [...shownFields(dashboard, view).map(rowKey), ...others.filter((key) => key !== undefined)];
  const noted = new Set(rows.flatMap((row) => [...row.caveats.keys()]));
  const entriesOf = (row: ViewRow, key: string): [string, Value][] => {
    const caveat = row.caveats.get(key);
    const entry: [string, Value] = [key, valueAt(row, key) ?? null];
    return noted.has(key) ? [entry, [`${key} (note)`, caveat ? describeCaveat(caveat) : null]] : [entry];
  };
  return rows.map((row) => Object.fromEntries(keys.flatMap((key) => entriesOf(row, key))));
}
