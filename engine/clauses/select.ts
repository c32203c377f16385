import type { Rows } from '../columns/column.js';
import { type Table, tableOf } from '../columns/table.js';
import type { Selected } from '../query.js';

export function applySelect(table: Table, selected: readonly Selected[]): Table {
  return tableOf(
    table.rowCount,
    new Map(selected.map(({ field, as }) => [as ?? field, (rows?: Rows) => table.read(field, rows)])),
  );
}
