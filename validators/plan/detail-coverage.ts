import type { Compiler, TableRead } from './compiler.js';
import { type Answer, askRow, countingRows, epochTime, inScope } from './probe.js';
import { type Clauses, QueryChain } from './query-chain.js';
import type { Restriction } from './restrictions.js';
import { isoTime } from './time-window.js';
import type { DetailCoverage } from './view-data.js';

/** In our own snapshots a run's record lists the kinds of detail collected. These are the kinds behind each table. */
const COLLECTED_AS = new Map([
  ['tools', 'tools'],
  ['mcp-calls', 'tools'],
  ['domains', 'domains'],
  ['firewall-observations', 'domains'],
  ['skills', 'skills'],
  ['friction', 'friction'],
  ['issues', 'outputs'],
  ['outcomes', 'outputs'],
  ['safe-output-performance', 'outputs'],
  ['audits', 'findings'],
  ['findings', 'findings'],
  ['detection-observations', 'findings'],
  ['grader-observations', 'graders'],
  ['eval-observations', 'evals'],
]);

/** Where there is no such list, a record in any of these shows that the run's artifacts were collected. */
const DETAIL_TABLES = ['tools', 'domains', 'audits', 'issues'];
const RUN_KEY = ['organization', 'repository', 'run'];

/** Counts the runs, in the scope and in the table's window, about which the table has something to say. */
export function askDetailCoverage(
  compiler: Compiler,
  { table, interval }: TableRead,
  scope: readonly Restriction[],
): Answer<DetailCoverage | undefined> {
  const chain = inScope(compiler, compiler.readTable('runs', interval).reads[0]!, scope, `${table}:coverage`);
  const filter = { predicates: [{ field: lacksDetail(chain, table), equals: false }] };
  const runs = countingRows(chain);
  const since = { field: epochTime(chain, 'runs'), reducer: 'min', as: 'since', filter };
  const counts = askRow(
    chain.add({ aggregate: { values: [runs, { ...runs, as: 'detailed', filter }, since] } }),
  );
  return (response) => {
    const row = counts(response);
    return (
      row && {
        runsWithDetail: Number(row.detailed),
        runs: Number(row.rows),
        since: isoTime(Number(row.since ?? NaN)),
      }
    );
  };
}

/** The joined queries are the same for every view, scope and window, so the engine runs them once. */
function lacksDetail(runs: QueryChain, table: string): string {
  const markOf = (from: string, clauses: Clauses, key: readonly string[]): string => {
    const source = new QueryChain(runs.plan, `${from}:marks`, from).add(clauses).seal();
    const [on, as] = [key.map((field) => ({ left: field, right: field })), runs.helperField()];
    runs.add({ joins: [{ source, type: 'left', on, fields: [{ field: key.at(-1)!, as }] }] });
    return as;
  };
  const hasRecords = (from: string): string =>
    markOf(
      from,
      { aggregate: { by: RUN_KEY, values: [{ field: 'run', reducer: 'count', as: 'records' }] } },
      RUN_KEY,
    );
  const records = new Map([...new Set([table, ...DETAIL_TABLES])].map((from) => [from, hasRecords(from)]));
  const lacksList = markOf('$runs', { filter: { predicates: [{ field: 'collected', equals: null }] } }, [
    'id',
  ]);
  const kind = COLLECTED_AS.get(table) ?? table;
  const isListed = markOf('$runs', { filter: { predicates: [{ field: 'collected', includes: kind }] } }, [
    'id',
  ]);

  const byList = runs.compute('coalesce', isListed, records.get(table)!);
  return runs.isBlank(
    runs.compute('if', runs.isBlank(lacksList), byList, runs.compute('coalesce', ...records.values())),
  );
}
