import { graphOf, runOrder } from '../../engine/definitions/graph.js';
import type { Observer } from '../../engine/execute.js';
import type { Query } from '../../engine/query.js';
import { planExtensions } from '../../validators/plan/plan.js';
import { answer } from '../api/answer.js';
import type { RequestOptions, Snapshot } from '../snapshot/snapshot.js';

export interface MeasuredStep {
  rows: number;
  /** Spent on the step's own query, and on those it reads that no earlier step has read. */
  milliseconds: number;
  /** Why the step has no rows to count. */
  unavailable?: string;
}

export interface Measurement {
  steps: MeasuredStep[];
  /** The whole run. Tables are lazy, so it exceeds the steps' sum by what only the answer's rows needed. */
  milliseconds: number;
}

/** As many as a view may show. */
const ANSWER_ROWS = 200;

/** Runs the queries afresh, and counts the rows under each of the names in `steps`, of which the last is the answer. */
export function measureSteps(
  snapshot: Snapshot,
  { queries, steps }: { queries: readonly Query[]; steps: string[] },
  options: RequestOptions,
): Measurement {
  // A page of rows comes with the count of them all.
  const pagination = Object.fromEntries(
    steps.map((name) => [name, { limit: name === steps.at(-1) ? ANSWER_ROWS : 1 }]),
  );
  const spent = new Map<string, number>();
  const started = performance.now();
  let lap = started;
  const observe: Observer = ({ query }) => {
    const now = performance.now();
    spent.set(query, (spent.get(query) ?? 0) + now - lap);
    lap = now;
  };
  const request = { queries, sourceNames: steps, pagination, extensions: planExtensions };
  const { sources } = snapshot.read(
    () => answer(request, snapshot.sources(), { ...snapshot.status, observe, cutsObservedSorts: true }),
    options,
  );
  const milliseconds = performance.now() - started;

  const graph = graphOf(queries, Infinity);
  const takeTime = (name: string): number => {
    const time = spent.get(name) ?? 0;
    spent.delete(name);
    return time;
  };
  return {
    milliseconds,
    steps: steps.map((name) => ({
      rows: sources[name]!.metadata['total-row-count']!,
      milliseconds: runOrder(graph, [name]).reduce((sum, each) => sum + takeTime(each), 0),
      ...(sources[name]!.metadata.availability === 'unavailable' && {
        unavailable: sources[name]!.metadata['query-diagnostic'] ?? 'This snapshot cannot supply it.',
      }),
    })),
  };
}
