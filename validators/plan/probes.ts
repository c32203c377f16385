/** The small side queries by which a result can say what it read, and what it left out. */
import type { Row } from '../../engine/query.js';
import type { QueryResponse } from '../../engine/wire.js';
import { catalog } from '../catalog/index.js';
import type { Compiler, Limit, Relation, TableRead } from './compiler.js';
import { QueryChain } from './query-chain.js';
import { restrict, type Restriction } from './restrictions.js';
import { isoTime } from './time-window.js';
import type { Cutoff, DetailCoverage, TimeSpan, ViewData } from './view-data.js';

/** Reads its part of the response to the plan's request. */
export type Answer<Result> = (response: QueryResponse) => Result;

export interface Evidence extends Pick<ViewData, 'span' | 'oldest' | 'cutoffs' | 'detail' | 'sources'> {
  /** The tables that have no row in the scope and window. */
  readonly emptyTables: ReadonlySet<string>;
}

interface Extent {
  readonly rows: number;
  readonly first: number;
  readonly last: number;
}

/** A run with a record in any of these had its artifacts collected. */
const DETAIL_TABLES = ['tools', 'domains', 'audits', 'issues'];
const RUN_KEY = ['organization', 'repository', 'run'];

export function askEvidence(
  compiler: Compiler,
  source: string,
  { reads, limits, lineage }: Relation,
  scope: readonly Restriction[],
): Answer<Evidence> {
  const cutoffs = limits.map((limit) =>
    askCutoff(compiler, limit, limit.query === source ? 'query' : 'feeder'),
  );
  const extents = reads.map((read) => askExtent(compiler, read, scope));
  const detailRead = reads.find(({ table }) => catalog.get(table)?.runDetail);
  const detail = detailRead && askDetailCoverage(compiler, detailRead, scope);
  const sources = [...new Set(reads.map(({ table }) => table))];

  return (response) => {
    const found = reads.map((read, index) => ({ ...read, ...extents[index]!(response) }));
    // Inventory is dated by when it was last seen, which says nothing of the runs joined to it.
    const events = found.filter(({ table }) => !catalog.get(table)?.structural);
    const supplying = events.filter(({ table }) => lineage.tables.includes(table));
    const dated = [supplying, events, found].find((list) => list.length > 0)!;
    return {
      span: spanOf(dated),
      oldest: isoTime(Math.min(...dated.map(({ first }) => first))),
      cutoffs: cutoffs.flatMap((answer) => answer(response)),
      detail: detail?.(response),
      sources,
      emptyTables: new Set(
        sources.filter((table) => !found.some((read) => read.table === table && read.rows > 0)),
      ),
    };
  };
}

export function askCutoff(
  { plan }: Compiler,
  { query, limit, uncut }: Limit,
  by: Cutoff['by'],
): Answer<Cutoff[]> {
  const chain = new QueryChain(plan, `${query}:count`, uncut);
  const counts = askRow(chain.add({ aggregate: { values: [countingRows(chain)] } }));
  return (response) => {
    const total = Number(counts(response)?.rows);
    return total > limit ? [{ by, query, kept: limit, total }] : [];
  };
}

function spanOf(reads: readonly (TableRead & Extent)[]): TimeSpan | undefined {
  const { interval } = reads[0]!;
  const window = { start: isoTime(interval.start), end: isoTime(interval.end) };
  if (window.start ?? window.end) return { kind: 'window', ...window };
  const start = isoTime(Math.min(...reads.map(({ first }) => first)));
  return start
    ? { kind: 'data', start, end: isoTime(Math.max(...reads.map(({ last }) => last))) }
    : undefined;
}

function askExtent(compiler: Compiler, read: TableRead, scope: readonly Restriction[]): Answer<Extent> {
  const chain = inScope(compiler, read, scope, `${read.table}:extent`);
  const time = epochTime(chain, read.table);
  const values = [
    countingRows(chain),
    { field: time, reducer: 'min', as: 'first' },
    { field: time, reducer: 'max', as: 'last' },
  ];
  const extent = askRow(chain.add({ aggregate: { values } }));
  return (response) => {
    const { rows, first, last } = extent(response) ?? {};
    return { rows: Number(rows ?? 0), first: Number(first ?? Infinity), last: Number(last ?? -Infinity) };
  };
}

/** Which runs have detail is the same question for every view, so the engine answers it once. */
function askDetailCoverage(
  compiler: Compiler,
  { table, interval }: TableRead,
  scope: readonly Restriction[],
): Answer<DetailCoverage | undefined> {
  const chain = inScope(compiler, compiler.readTable('runs', interval).reads[0]!, scope, 'runs:detail');
  const marks = [...new Set([...DETAIL_TABLES, table])].map((from) => {
    const values = [{ field: 'run', reducer: 'count', as: 'records' }];
    const source = compiler.plan.define(`${from}:runs`, { from, aggregate: { by: RUN_KEY, values } });
    const [on, as] = [RUN_KEY.map((key) => ({ left: key, right: key })), chain.helperField()];
    chain.add({ joins: [{ source, type: 'left', on, fields: [{ field: 'records', as }] }] });
    return as;
  });
  const lacksDetail = chain.isBlank(chain.compute('coalesce', ...marks));
  const filter = { predicates: [{ field: lacksDetail, equals: false }] };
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

function inScope(
  compiler: Compiler,
  read: TableRead,
  scope: readonly Restriction[],
  label: string,
): QueryChain {
  const chain = new QueryChain(compiler.plan, label, read.name);
  const fields = compiler.graph.outputs(read.table);
  restrict(
    chain,
    scope.filter(({ field }) => fields.has(field)),
  );
  return chain;
}

function epochTime(chain: QueryChain, table: string): string {
  const source = catalog.get(table);
  const [first = { value: null }, ...others] = source?.timeFields ?? [];
  if (typeof first === 'string' && source?.fields.get(first)?.type === 'date') {
    return chain.compute('timestamp', chain.compute('date-bucket', first, { value: 'day' }));
  }
  return chain.compute('timestamp', others.length > 0 ? chain.compute('coalesce', first, ...others) : first);
}

function countingRows(chain: QueryChain): { field: string; reducer: string; as: string } {
  return { field: chain.compute('literal', { value: 1 }), reducer: 'count', as: 'rows' };
}

/** There is no row when a source is unavailable. */
function askRow(chain: QueryChain): Answer<Row | undefined> {
  const name = chain.plan.want(chain.seal());
  return (response) => response.sources[name]?.rows[0];
}
