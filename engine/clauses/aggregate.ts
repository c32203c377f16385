import type { Column, Rows } from '../columns/column.js';
import { gather, gatherIntegers } from '../columns/gather.js';
import { groupRows, type Groups } from '../columns/groups.js';
import { type FieldReader, readerOf, type Table, tableOf } from '../columns/table.js';
import type { Aggregate, Filter } from '../query.js';
import { reducers } from '../reducers/index.js';
import { filterRows } from './filter.js';

/** The rows that pass a value's own filter. Values with the same filter share one. */
interface Subset {
  rows: Rows | undefined;
  groups: Groups;
  columns: Map<string, Column>;
}

export function applyAggregate(table: Table, { by = [], values }: Aggregate): Table {
  const keys = by.map((field) => table.read(field));
  const { ids, firstRows, ...grouping } = groupRows(keys, table.rowCount, 'together');
  const count = by.length === 0 ? 1 : grouping.count;
  const readers = new Map<string, FieldReader>(
    by.map((field, place) => [field, readerOf(gather(keys[place]!, firstRows))]),
  );

  const subsets = new Map<string, Subset>();
  const subsetFor = (filter: Filter = {}): Subset => {
    const key = JSON.stringify(filter);
    if (!subsets.has(key)) {
      const rows = filterRows(table, filter);
      subsets.set(key, {
        rows,
        groups: { ids: rows ? gatherIntegers(ids, rows) : ids, count },
        columns: new Map(),
      });
    }
    return subsets.get(key)!;
  };
  for (const { field, as, reducer, filter } of values) {
    const { rows, groups, columns } = subsetFor(filter);
    if (!columns.has(field)) columns.set(field, table.read(field, rows));
    readers.set(as, readerOf(reducers.get(reducer)!.reduce(columns.get(field)!, groups)));
  }
  return tableOf(count, readers);
}
