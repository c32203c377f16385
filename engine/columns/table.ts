import { limits } from '../limits.js';
import { QueryError } from '../query-error.js';
import { type Column, constantColumn, type Rows } from './column.js';
import { recall, remember, rememberForRequest } from './execution.js';
import { gather, gatherIntegers, isSparse } from './gather.js';

/** Stands for all the fields a table has, whatever they are. */
export const EVERY_FIELD = Symbol('every field');
export type FieldSet = Set<string | typeof EVERY_FIELD>;

/** Rows by column. Nothing is loaded or computed until it is read, and then only for the rows asked for. */
export interface Table {
  readonly rowCount: number;
  /** Every field that some row may have. */
  fields(): readonly string[];
  /** False when no row can have the field. */
  has(field: string): boolean;
  /** The field's values at `rows`, or in all rows. A field nobody supplies is missing. */
  read(field: string, rows?: Rows): Column;
  /** Tells a store what a request will read, so that it can load those fields in one pass. */
  expect?(demand: FieldDemand): void;
}

export interface FieldDemand {
  /** Fields that decide which rows the answer has, or are aggregated. */
  scanned: FieldSet;
  /** Those, and the fields that only the rows of the answer need. */
  shown: FieldSet;
}

export type FieldReader = (rows: Rows | undefined) => Column;

/** A table of exactly these fields. */
export function tableOf(rowCount: number, readers: ReadonlyMap<string, FieldReader>): Table {
  return {
    rowCount,
    fields: () => [...readers.keys()],
    has: (field) => readers.has(field),
    read: (field, rows) => readers.get(field)?.(rows) ?? constantColumn(undefined, rows?.length ?? rowCount),
  };
}

export function readerOf(column: Column): FieldReader {
  return (rows) => gather(column, rows);
}

/** `table` with further fields, which hide any of the same name. */
export function withFields(table: Table, readers: ReadonlyMap<string, FieldReader>): Table {
  return {
    rowCount: table.rowCount,
    fields: () => [...new Set([...table.fields(), ...readers.keys()])],
    has: (field) => readers.has(field) || table.has(field),
    read: (field, rows) => readers.get(field)?.(rows) ?? table.read(field, rows),
  };
}

/** `index` at `rows`, made once however many fields are read through it. */
export function narrow(index: Rows, rows: Rows | undefined): Rows {
  return rows ? rememberForRequest([index, rows], 'narrowed', () => gatherIntegers(index, rows)) : index;
}

/** The rows of `table` at `index`, in that order. */
export function takeRows(table: Table, index: Rows): Table {
  return {
    rowCount: index.length,
    fields: () => table.fields(),
    has: (field) => table.has(field),
    read: (field, rows) => table.read(field, narrow(index, rows)),
  };
}

/** A table that keeps the whole columns read from it. `bytes` is what it took to make. */
export function keepingColumns(table: Table, bytes: number): Table {
  const kept: Table & { bytes: number } = {
    bytes,
    rowCount: table.rowCount,
    fields: () => table.fields(),
    has: (field) => table.has(field),
    read(field, rows) {
      if (rows && isSparse(rows.length, table.rowCount) && !recall([kept], field))
        return table.read(field, rows);
      return gather(
        remember([kept], field, () => table.read(field)),
        rows,
      );
    },
  };
  return kept;
}

/** Called before the rows are made, so that a join that would explode costs nothing. */
export function requireRowLimit(rowCount: number, what: string): void {
  if (rowCount <= limits.sourceRows) return;
  throw new QueryError(
    `${what} has ${rowCount.toLocaleString('en')} rows, and the limit is ${limits.sourceRows.toLocaleString('en')}; filter or aggregate first.`,
  );
}
