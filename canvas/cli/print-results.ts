import type { Value } from '../../engine/query.js';
import { MAX_PREVIEW_ROWS } from '../../validators/limits.js';
import type { Caveat } from '../../validators/plan/view-data.js';
import { rowsToCsv } from '../marks/export-rows.js';
import { countOf, formatCount } from '../marks/format/count.js';
import { notesOn } from '../marks/notes.js';
import { noteLines } from '../marks/svg/still.js';
import type { QueryResult } from '../operations/query.js';
import { harmless, printMessages } from './terminal.js';
import { textTable } from './text-table.js';

export type Format = 'table' | 'json' | 'csv';

/** More would take seconds to lay out, and nobody reads them in a terminal. */
const MOST_TABLE_CELLS = 10_000;

/** Rows go to stdout, and what a reader must know about them to stderr. */
export function printResults(results: readonly QueryResult[], format: Format): void {
  if (format === 'json') {
    const byName = Object.fromEntries(results.map(({ name, wireRows }) => [name, wireRows]));
    const answer = results.length === 1 ? results[0]!.wireRows : byName;
    process.stdout.write(`${harmless(JSON.stringify(answer, null, 2))}\n`);
  }
  for (const result of results) {
    const { name, fields, rows, wireRows } = result;
    if (format === 'csv') process.stdout.write(harmless(rowsToCsv(wireRows, fields)));
    if (format === 'table') {
      if (results.length > 1) process.stdout.write(`${result === results[0] ? '' : '\n'}${name}\n`);
      process.stdout.write(
        rows.length > 0 ? textTable(fields, rows.slice(0, mostTableRows(result))) : 'No rows.\n',
      );
    }
    const notes = [
      ...(result.reason ? [result.reason] : []),
      ...(format === 'table' ? rowsLeftOut(result) : fields.flatMap((field) => wireWarnings(result, field))),
      ...noteLines(notesOn(result, [], Date.now())).map(({ text }) => text),
    ];
    printMessages(notes.map((note) => (results.length > 1 && format === 'json' ? `${name}: ${note}` : note)));
  }
}

function mostTableRows({ fields }: QueryResult): number {
  return Math.max(MAX_PREVIEW_ROWS, Math.floor(MOST_TABLE_CELLS / fields.length));
}

function rowsLeftOut(result: QueryResult): string[] {
  const [rows, most] = [result.rows, mostTableRows(result)];
  const share = `the first ${formatCount(most)} of ${countOf(rows.length, 'row')}`;
  return rows.length > most ? [`The table holds ${share}; --format csv or json gives them all.`] : [];
}

/** JSON and CSV hold the server's values, which do not say when they stand for something unknown. */
function wireWarnings({ rows, wireRows }: QueryResult, field: string): string[] {
  const counts = new Map<string, number>();
  rows.forEach(({ values, caveats }, index) => {
    const sent = Object.hasOwn(wireRows[index]!, field) ? wireRows[index]![field] : null;
    const warning = warningFor(sent, values[field], caveats.get(field));
    if (warning) counts.set(warning, (counts.get(warning) ?? 0) + 1);
  });
  return [...counts].map(
    ([warning, count]) =>
      `In ${formatCount(count)} of ${countOf(rows.length, 'row')}, "${field}" ${warning}.`,
  );
}

function warningFor(sent: Value, shown: Value, caveat: Caveat | undefined): string | undefined {
  if (sent == null) return undefined;
  if (shown === null) {
    const truth = caveat ? 'unknown, since no run detail was collected' : 'unknown';
    return sent === 0 ? `is 0 but stands for ${truth}` : `has a value but is ${truth}`;
  }
  if (typeof sent !== 'object' && sent !== shown) return 'was worked out with 0 in place of unknown sums';
  if (!caveat) return undefined;
  return `is ${caveat.kind === 'lower-bound' ? 'a lower bound' : 'approximate'}, since some records have no value`;
}
