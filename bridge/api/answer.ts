import { allocatedBytes } from '../../engine/columns/execution.js';
import { rowRange } from '../../engine/columns/gather.js';
import { toRows } from '../../engine/columns/rows.js';
import { takeRows } from '../../engine/columns/table.js';
import { checkSent } from '../../engine/definitions/check-sent.js';
import { decodeWith, tidyDefinitions } from '../../engine/definitions/decode.js';
import { ensure, inQuery, requireAnswerLimit } from '../../engine/definitions/rules.js';
import {
  execute,
  type Executed,
  type ExecuteOptions,
  type RootSource,
  type Sources,
} from '../../engine/execute.js';
import { limits } from '../../engine/limits.js';
import type { Query } from '../../engine/query.js';
import type { QueryResponse, SourceResult } from '../../engine/wire.js';
import { continuationToken, type Page, pagesOf, staleToken } from './paging.js';
import { type DecodedRequest, queryRequestSchema, unmeasuredMetrics } from './wire-schemas.js';

/** From the body of `POST /api/v1/query` to the body of its answer. Any error fails the whole request. */
export function answer(
  body: unknown,
  sources: Sources & { prepare(queries: Query[]): Query[] },
  options: ExecuteOptions & { revision: number },
): QueryResponse {
  const started = performance.now();
  const { revision, evaluatedAt } = options;
  const request = decodeWith(queryRequestSchema, body ?? {});
  const extensions = request.extensions ?? [];
  const names = namesToReturn(request);
  const pages = pagesOf(request.pagination, revision);
  const isAsking = request.sourceNames?.length || request.aliases?.length;
  const definitions = isAsking
    ? tidyDefinitions([...(request.queries ?? []), ...(request.compiledQueries ?? [])])
    : [];
  const queries = definitions.map((definition) => checkSent(definition, extensions));

  const run = execute(sources, sources.prepare(queries), names, { ...options, extensions });
  const results = names.map((name) => resultOf(name, run.results.get(name)!, pages.get(name), revision));
  return {
    revision,
    evaluatedAt,
    sources: Object.fromEntries(results.map((result) => [result.source, result])),
    metrics: metricsOf(run, results, performance.now() - started),
  };
}

function namesToReturn(request: DecodedRequest): string[] {
  const [sourceNames, aliases, replaced] = [
    request.sourceNames ?? [],
    request.aliases ?? [],
    request.replacedSources ?? [],
  ];
  ensure(
    [sourceNames, aliases, replaced].every((names) => names.length <= limits.requestedNames),
    'query request exceeds source limits',
  );
  ensure(
    [...sourceNames, ...aliases].every((name) => name.trim()),
    'source names must be non-empty',
  );
  return [...new Set([...aliases, ...sourceNames.filter((name) => !replaced.includes(name))])];
}

function resultOf(
  name: string,
  { table, metadata }: RootSource,
  page: Page | undefined,
  revision: number,
): SourceResult {
  const total = table.rowCount;
  if (page) ensure(page.offset <= total, staleToken(name));
  else requireAnswerLimit(total, name);
  const end = page ? Math.min(page.offset + page.limit, total) : total;
  const rows = inQuery(name, () => toRows(page ? takeRows(table, rowRange(page.offset, end)) : table));
  return {
    source: name,
    rows,
    metadata: {
      ...metadata,
      'source-id': name,
      'source-kind': 'derived',
      availability:
        metadata.availability === 'unavailable' ? 'unavailable' : total === 0 ? 'empty' : 'available',
      'row-count': rows.length,
      ...(page && { 'total-row-count': total }),
    },
    ...(end < total && { continuationToken: continuationToken(name, revision, end) }),
  };
}

function metricsOf(
  run: Executed,
  results: readonly SourceResult[],
  milliseconds: number,
): QueryResponse['metrics'] {
  const outputRows = results.reduce((sum, { rows }) => sum + rows.length, 0);
  return {
    ...Object.fromEntries(unmeasuredMetrics.map((metric) => [metric, 0])),
    durationMs: Math.round(milliseconds),
    operations: run.operations,
    outputRows,
    peakWorkingRows: Math.max(run.peakRows, outputRows),
    retainedRows: [...run.results.values()].reduce((sum, { table }) => sum + table.rowCount, 0),
    peakWorkingBytes: allocatedBytes(),
    retainedBytes: allocatedBytes(),
    rateLimitCost: 1,
    queryCount: run.queryCount,
    pushedDown: [],
    fallbackOperations: [],
  };
}
