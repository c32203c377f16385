import type { QueryRequest } from '../../../engine/wire.js';

const runFields = ['organization', 'repository', 'workflow', 'run', 'run-conclusion'];
const detailFields = [...runFields, 'id', 'event-type', 'event-status'];

/** The fields that most views read, runs first. Others are loaded when a query first names them. */
const commonFields: Record<string, string[]> = {
  runs: [...runFields, 'id', 'aic-total', 'engine', 'resolved-model'],
  usage: ['aic', 'input-tokens', 'output-tokens', 'cache-read-tokens'],
  'overview-runs': ['workflow-name'],
  tools: [...detailFields, 'event-source', 'mcp-server', 'mcp-tool'],
  domains: [...detailFields, 'domain', 'decision', 'request-count'],
  issues: detailFields,
  audits: detailFields,
};

/** Requests that are run only for the columns, times and join indexes that they leave in the cache. */
export function warmingRequests(): QueryRequest[] {
  return Object.entries(commonFields).map(([from, fields]) => ({
    sourceNames: ['warming'],
    queries: [
      {
        name: 'warming',
        from,
        filter: { predicates: [{ field: '@time' }] },
        aggregate: { values: fields.map((field) => ({ field, as: field, reducer: 'count' })) },
      },
    ],
  }));
}
