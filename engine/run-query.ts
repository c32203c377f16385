import { withExecution } from './columns/execution.js';
import { tableFromRows, toRows } from './columns/rows.js';
import { checkSent } from './definitions/check-sent.js';
import { decodeDefinitions } from './definitions/decode.js';
import { requireAnswerLimit } from './definitions/rules.js';
import { execute, type Observer, type Sources } from './execute.js';
import type { Query, Row } from './query.js';

export interface RunQueryInput {
  sources: Record<string, readonly Row[]>;
  queries: readonly Query[];
  /** The query or source whose rows are wanted. */
  name: string;
  /** What `{context: time-end}` stands for. */
  evaluatedAt?: string;
  /** What to allow beyond CAO's server: `predict` and `long-plans`. */
  extensions?: readonly string[];
  observe?: Observer;
}

/** The bridge's engine over rows in memory. It throws a `QueryError` where the server answers 400. */
export function runQuery(input: RunQueryInput): Row[] {
  const { name, evaluatedAt = '1970-01-01T00:00:00Z', extensions = [], observe } = input;
  const queries = decodeDefinitions(input.queries).map((definition) => checkSent(definition, extensions));
  const sources: Sources = {
    definitions: [],
    root: (source) =>
      Object.hasOwn(input.sources, source)
        ? {
            table: tableFromRows(input.sources[source]!),
            metadata: {
              availability: 'available',
              completeness: 'unknown',
              freshness: 'unknown',
              'as-of': evaluatedAt,
            },
          }
        : undefined,
  };
  return withExecution({}, () => {
    const { table } = execute(sources, queries, [name], { evaluatedAt, extensions, observe }).results.get(
      name,
    )!;
    requireAnswerLimit(table.rowCount, name);
    return toRows(table);
  });
}
