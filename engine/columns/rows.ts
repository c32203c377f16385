/** Between row objects and tables. Inside the engine, row objects exist only for an answer. */
import type { Row, Value } from '../query.js';
import { buildColumn, type Rows, valueAt } from './column.js';
import { charge, checkpointEvery, rememberForRequest } from './execution.js';
import { gather } from './gather.js';
import { type FieldReader, type Table, tableOf } from './table.js';

const CELL_BYTES = 24;

/** A field of the row itself, never one such as `constructor` that every object inherits. */
export function fieldOf(row: Row, field: string): Value {
  return Object.hasOwn(row, field) ? row[field] : undefined;
}

/** Sets a field, even one called `__proto__`. A missing value stays missing. */
export function setField(row: Row, field: string, value: Value): void {
  if (value === undefined) return;
  if (field !== '__proto__') row[field] = value;
  else Object.defineProperty(row, field, { value, enumerable: true, writable: true, configurable: true });
}

export function tableFromRows(rows: readonly Row[]): Table {
  const readers = new Map<string, FieldReader>();
  const readerFor =
    (field: string): FieldReader =>
    (picked) =>
      gather(
        rememberForRequest([rows], field, () =>
          buildColumn(rows.length, (row) => fieldOf(rows[row]!, field)),
        ),
        picked,
      );
  for (const row of rows) {
    for (const field of Object.keys(row)) if (!readers.has(field)) readers.set(field, readerFor(field));
  }
  return tableOf(rows.length, readers);
}

export function toRows(table: Table, fields: readonly string[] = table.fields(), picked?: Rows): Row[] {
  const length = picked?.length ?? table.rowCount;
  if (length === 0) return [];
  const columns = fields.map((field) => table.read(field, picked));
  const rows: Row[] = [];
  for (let index = 0; index < length; index++) {
    checkpointEvery(index);
    charge(fields.length * CELL_BYTES);
    const row: Row = {};
    for (let place = 0; place < fields.length; place++) {
      setField(row, fields[place]!, valueAt(columns[place]!, index));
    }
    rows.push(row);
  }
  return rows;
}
