// The least that any program must do to answer from the `runs` store: read it and parse it.
import Database from 'better-sqlite3';

const [path, selection] = process.argv.slice(2);
const values = new Database(path, { readonly: true }).prepare(selection).pluck();
let parsed = 0;
for (const value of values.iterate('runs')) if (JSON.parse(value)) parsed++;
process.stdout.write(`${parsed}\n`);
