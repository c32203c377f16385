import type Database from 'better-sqlite3';
import { DATABASE_NAME, type StoreName } from '../../snapshot/layout.js';
import type { EvidenceRecord } from '../model/records.js';
import type { RecordStore } from './record-store.js';

const MAX_PENDING_RECORDS = 5000;
const SCAN_PAGE = 1000;
const LAST_CHARACTER = '\u{10FFFF}';
const ONE_STORE = `database_name = '${DATABASE_NAME}' AND store_name = ?`;

/**
 * Records wait in batches, so that a store's rows lie together and a busy record is written once.
 */
export class SnapshotStore implements RecordStore {
  readonly #pending = new Map<StoreName, Map<string, EvidenceRecord>>();
  #pendingCount = 0;
  readonly #select: Database.Statement<[string, string], string>;
  readonly #selectPage: Database.Statement<[string, string, string], string>;
  readonly #upsert: Database.Statement<[string, string, string]>;
  readonly #delete: Database.Statement<[string, string]>;

  constructor(database: Database.Database) {
    this.#select = database
      .prepare<[string, string], string>(
        `SELECT value FROM __idb_records WHERE ${ONE_STORE} AND record_key = ?`,
      )
      .pluck();
    this.#selectPage = database
      .prepare<[string, string, string], string>(
        `SELECT value FROM __idb_records WHERE ${ONE_STORE} AND record_key > ? AND record_key < ?
         ORDER BY record_key LIMIT ${SCAN_PAGE}`,
      )
      .pluck();
    this.#upsert = database.prepare(
      `INSERT INTO __idb_records (database_name, store_name, record_key, value)
       VALUES ('${DATABASE_NAME}', ?, ?, ?) ON CONFLICT DO UPDATE SET value = excluded.value`,
    );
    this.#delete = database.prepare(`DELETE FROM __idb_records WHERE ${ONE_STORE} AND record_key = ?`);
  }

  get(store: StoreName, id: string): EvidenceRecord | undefined {
    const pending = this.#pending.get(store)?.get(id);
    if (pending) return pending;
    const value = this.#select.get(store, JSON.stringify(id));
    return value === undefined ? undefined : (JSON.parse(value) as EvidenceRecord);
  }

  *scan(store: StoreName, idPrefix = ''): Iterable<EvidenceRecord> {
    const keyPrefix = JSON.stringify(idPrefix).slice(0, -1);
    for (let after = keyPrefix; ;) {
      this.#flushStore(store);
      const page = this.#selectPage
        .all(store, after, keyPrefix + LAST_CHARACTER)
        .map((value) => JSON.parse(value) as EvidenceRecord);
      yield* page;
      if (page.length < SCAN_PAGE) return;
      after = JSON.stringify(page.at(-1)!.id);
    }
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
