import { checkSent } from '../../engine/definitions/check-sent.js';
import { decodeDefinitions } from '../../engine/definitions/decode.js';
import { execute, type RootSource } from '../../engine/execute.js';
import type { Query } from '../../engine/query.js';
import { planExtensions } from '../../validators/plan/plan.js';
import type { Snapshot } from '../snapshot/snapshot.js';

export interface Ran {
  /** The caller's queries as the engine ran them, by name. */
  queries: ReadonlyMap<string, Query>;
  /** Of every query and source on the way. */
  results: ReadonlyMap<string, RootSource>;
}

/** Runs the query called `name` for its tables rather than for an answer. Call it inside `snapshot.read`. */
export function runQueries(snapshot: Snapshot, definitions: unknown, name: string): Ran {
  const sources = snapshot.sources();
  const queries = sources.prepare(
    decodeDefinitions(definitions).map((definition) => checkSent(definition, planExtensions)),
  );
  const { evaluatedAt } = snapshot.status;
  const { results } = execute(sources, queries, [name], {
    evaluatedAt,
    extensions: planExtensions,
    reuseResults: true,
  });
  return { queries: new Map(queries.map((query) => [query.name, query])), results };
}
