import type Database from 'better-sqlite3';
import { DATABASE_NAME, type StoreName } from '../../snapshot/layout.js';
import type { EvidenceRecord } from '../model/records.js';
import { ONE_STORE, RecordReader } from './record-reader.js';
import type { RecordStore } from './record-store.js';

const MAX_PENDING_RECORDS = 5000;

/**
 * Records wait in batches, so that a store's rows lie together and a busy record is written once.
 */
export class SnapshotStore extends RecordReader implements RecordStore {
  readonly #pending = new Map<StoreName, Map<string, EvidenceRecord>>();
  #pendingCount = 0;
  readonly #upsert: Database.Statement<[string, string, string]>;
  readonly #delete: Database.Statement<[string, string]>;

  constructor(database: Database.Database) {
    super(database);
    this.#upsert = database.prepare(
      `INSERT INTO __idb_records (database_name, store_name, record_key, value)
       VALUES ('${DATABASE_NAME}', ?, ?, ?) ON CONFLICT DO UPDATE SET value = excluded.value`,
    );
    this.#delete = database.prepare(`DELETE FROM __idb_records WHERE ${ONE_STORE} AND record_key = ?`);
  }

  override get(store: StoreName, id: string): EvidenceRecord | undefined {
    return this.#pending.get(store)?.get(id) ?? super.get(store, id);
  }

  protected override readPage(store: StoreName, afterKey: string, beforeKey: string): EvidenceRecord[] {
    this.#flushStore(store);
    return super.readPage(store, afterKey, beforeKey);
  }

  put(store: StoreName, record: EvidenceRecord): void {
    let pending = this.#pending.get(store);
    if (!pending) this.#pending.set(store, (pending = new Map()));
    pending.set(record.id, record);
    if (++this.#pendingCount >= MAX_PENDING_RECORDS) this.flush();
  }

  delete(store: StoreName, id: string): void {
    this.#pending.get(store)?.delete(id);
    this.#delete.run(store, JSON.stringify(id));
  }

  flush(): void {
    for (const store of this.#pending.keys()) this.#flushStore(store);
    this.#pendingCount = 0;
  }

  #flushStore(store: StoreName): void {
    for (const record of this.#pending.get(store)?.values() ?? []) {
      this.#upsert.run(store, JSON.stringify(record.id), JSON.stringify(record));
    }
    this.#pending.delete(store);
  }
}
