/** A delta holds what refreshes have added to one snapshot, which itself is never written. */
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Workspace } from '../../workspace/workspace.js';

export const DELTA_FOLDER = 'deltas';
export const DELTA_VERSION = 1;
export const DELETIONS_TABLE = 'cao_canvas_deletions';
export const DELTA_STAMP_TABLE = 'cao_canvas_delta';

/**
 * Each record is whole, and hides the snapshot's of the same key, as a deletion marker does. The stamp has one row.
 * A delta is only ever replaced by renaming a new generation over it.
 */
export const DELTA_TABLES = `
  CREATE TABLE __idb_records (
    database_name TEXT NOT NULL, store_name TEXT NOT NULL, record_key TEXT NOT NULL, value TEXT NOT NULL,
    PRIMARY KEY (database_name, store_name, record_key)
  );
  CREATE TABLE ${DELETIONS_TABLE} (store_name TEXT NOT NULL, record_key TEXT NOT NULL, PRIMARY KEY (store_name, record_key));
  CREATE TABLE ${DELTA_STAMP_TABLE} (format_version INTEGER NOT NULL, snapshot_hash TEXT NOT NULL, generation INTEGER NOT NULL);
`;

export function deltaPathOf(workspace: Workspace, snapshotHash: string): string {
  return join(workspace.state, DELTA_FOLDER, `${snapshotHash}.sqlite`);
}

/** Equal only while no delta of the workspace is added, replaced or removed. */
export function deltasVersionOf(workspace: Workspace): string {
  const folder = join(workspace.state, DELTA_FOLDER);
  try {
    return readdirSync(folder)
      .filter((name) => name.endsWith('.sqlite'))
      .map((name) => statSync(join(folder, name), { bigint: true, throwIfNoEntry: false }))
      .map((stats) => `${stats?.ino}:${stats?.size}:${stats?.mtimeNs}`)
      .join('|');
  } catch {
    return '';
  }
}
