import { existsSync } from 'node:fs';
import type Database from 'better-sqlite3';
import type { Table } from '../../../engine/columns/table.js';
import { errorCode, UserError } from '../../workspace/user-error.js';
import { refuseSymbolicLinks, type Workspace } from '../../workspace/workspace.js';
import { realTablesOf } from '../connection.js';
import { readHiddenRowids, type StoreSummary, summariseStore } from '../records.js';
import { StoreTable } from '../store-table.js';
import { DELETIONS_TABLE, DELTA_STAMP_TABLE, DELTA_VERSION, deltaPathOf } from './layout.js';
import { overlayTable } from './overlay-table.js';

export interface Delta {
  generation: number;
  /** Of the delta's own records. */
  summaries: ReadonlyMap<string, StoreSummary>;
  /** The snapshot's stores as the delta leaves them. One that it does not touch is the very same table. */
  stores: ReadonlyMap<string, Table>;
}

/** Attaches the snapshot's delta, if it has one, in place of any attached before. */
export function attachDelta(
  db: Database.Database,
  workspace: Workspace,
  hash: string,
  snapshotStores: ReadonlyMap<string, StoreTable>,
): Delta | undefined {
  if (db.prepare(`SELECT 1 FROM pragma_database_list WHERE name = 'delta'`).get()) db.exec('DETACH delta');
  const path = deltaPathOf(workspace, hash);
  if (!existsSync(path)) return undefined;
  refuseSymbolicLinks(workspace, path);
  try {
    db.prepare('ATTACH ? AS delta').run(path);
    const generation = generationOf(db, 'delta', path, hash);
    const summaries = new Map<string, StoreSummary>();
    const stores = new Map<string, Table>();
    for (const [store, base] of snapshotStores) {
      const location = { db, schema: 'delta', store } as const;
      const summary = summariseStore(location);
      if (summary.others > 0) throw damaged(path);
      const hidden = readHiddenRowids(db, store);
      const isTouched = summary.count + hidden.length > 0;
      summaries.set(store, summary);
      stores.set(store, isTouched ? overlayTable(base, new StoreTable(location, summary), hidden) : base);
    }
    return { generation, summaries, stores };
  } catch (error) {
    throw errorCode(error)?.startsWith('SQLITE_') ? damaged(path) : error;
  }
}

/** Checks that the database attached as `schema` is a delta of the snapshot with this hash. */
export function generationOf(db: Database.Database, schema: string, path: string, hash: string): number {
  const tables = realTablesOf(db, schema);
  if (![DELTA_STAMP_TABLE, DELETIONS_TABLE, '__idb_records'].every((table) => tables.includes(table)))
    throw damaged(path);
  const stamp = db
    .prepare<[], { format_version: number; snapshot_hash: string; generation: number }>(
      `SELECT * FROM ${schema}.${DELTA_STAMP_TABLE}`,
    )
    .get();
  if (stamp && stamp.format_version > DELTA_VERSION) {
    throw new UserError(
      `The refreshed evidence in ${path} was written by a newer cao-canvas; update cao-canvas.`,
    );
  }
  if (stamp?.snapshot_hash !== hash) throw damaged(path);
  return stamp.generation;
}

function damaged(path: string): UserError {
  return new UserError(
    `The refreshed evidence in ${path} is damaged; move that file away and refresh again.`,
  );
}
