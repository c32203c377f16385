import { constantColumn, valueAt } from '../columns/column.js';
import { groupRows, membersOf, rowsOfGroup } from '../columns/groups.js';
import { tableFromRows, toRows } from '../columns/rows.js';
import type { Table } from '../columns/table.js';
import { limits } from '../limits.js';
import { QueryError } from '../query-error.js';
import type { Facet, Json, Row } from '../query.js';
import { isStructured } from '../values/index.js';

export const facetFields = [
  'facet-field',
  'facet-row',
  'facet-column',
  'facet-row-index',
  'facet-column-index',
];

export function applyFacet(table: Table, facet: Facet): Table {
  const columns = [facet.field, facet.row, facet.column].map((field) =>
    field === undefined ? constantColumn(null, table.rowCount) : table.read(field),
  );
  const panels = groupRows(columns, table.rowCount, 'together');
  if (panels.count > limits.facetPanels) {
    throw new QueryError(
      `The facet has ${panels.count} panels, and the limit is ${limits.facetPanels} panels; filter the rows or facet on another field.`,
    );
  }
  const members = membersOf(panels);
  const seenRows: Json[] = [];
  const seenColumns: Json[] = [];
  return tableFromRows(
    Array.from(panels.firstRows, (first, id): Row => {
      const categories = columns.map((column) => valueAt(column, first) ?? null);
      if (categories.some(isStructured)) {
        throw new QueryError('A facet category is a list or an object; facet on a text or number field.');
      }
      const [field, row = null, column = null] = categories;
      return {
        'facet-field': field,
        'facet-row': row,
        'facet-column': column,
        'facet-row-index': placeAmong(seenRows, row),
        'facet-column-index': placeAmong(seenColumns, column),
        [facet.as]: toRows(table, table.fields(), rowsOfGroup(members, id)) as Json,
      };
    }),
  );
}

function placeAmong(seen: Json[], category: Json): number {
  return seen.includes(category) ? seen.indexOf(category) : seen.push(category) - 1;
}
