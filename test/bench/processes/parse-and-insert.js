// The least that any program must do to keep a JSONL file in a snapshot's table: parse and insert each line.
import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import Database from 'better-sqlite3';

const [input, output] = process.argv.slice(2);
const database = new Database(output).unsafeMode().exec(`
  PRAGMA page_size = 16384; PRAGMA cache_size = -65536; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
  CREATE TABLE records (
    database_name TEXT NOT NULL, store_name TEXT NOT NULL, record_key TEXT NOT NULL, value TEXT NOT NULL,
    PRIMARY KEY (database_name, store_name, record_key)
  );
  BEGIN`);
const insert = database.prepare(`INSERT INTO records VALUES ('gh-aw-cao-dashboard-data', ?, ?, ?)`);
let lines = 0;
for await (const line of createInterface(createReadStream(input))) {
  const entry = JSON.parse(line);
  const key = entry.record?.id ?? lines;
  insert.run(entry.collection ?? entry.kind, JSON.stringify(key), JSON.stringify(entry.record ?? entry));
  lines++;
}
database.exec('COMMIT').close();
