import { buildColumn, valueAt } from '../columns/column.js';
import { type FieldReader, type Table, tableOf } from '../columns/table.js';
import type { Selected } from '../query.js';

export function applySelect(table: Table, selected: readonly Selected[]): Table {
  const readers = new Map<string, FieldReader>();
  for (const { field, as = field } of selected) {
    const read: FieldReader = (rows) => table.read(field, rows);
    const earlier = readers.get(as);
    readers.set(as, earlier ? overwrite(earlier, read, table.rowCount) : read);
  }
  return tableOf(table.rowCount, readers);
}

/** A name given twice takes the later value, except where that is missing and so never written. */
function overwrite(earlier: FieldReader, later: FieldReader, rowCount: number): FieldReader {
  return (rows) => {
    const [under, over] = [earlier(rows), later(rows)];
    return buildColumn(rows?.length ?? rowCount, (row) =>
      valueAt(valueAt(over, row) === undefined ? under : over, row),
    );
  };
}
