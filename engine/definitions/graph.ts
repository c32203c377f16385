import { limits } from '../limits.js';
import { inputsOf, type Query } from '../query.js';
import { ensure } from './rules.js';

/** Definitions by name, with no name repeated, no cycle and no overlong chain. */
export function graphOf(queries: readonly Query[], longestChain: number): Map<string, Query> {
  ensure(
    queries.length <= limits.definitions,
    `A request may hold ${limits.definitions} queries, the built-in ones included; send fewer.`,
  );
  const graph = new Map<string, Query>();
  for (const query of queries) {
    ensure(
      !graph.has(query.name),
      `The name "${query.name}" belongs to a source or another query; rename the query.`,
    );
    graph.set(query.name, query);
  }

  const depths = new Map<string, number>();
  const tooLong = (name: string): string =>
    `Query "${name}" ends a chain of more than ${longestChain} queries; merge some of them.`;
  const depthOf = (name: string, readers: string[]): number => {
    const query = graph.get(name);
    if (!query || depths.has(name)) return depths.get(name) ?? 0;
    ensure(!readers.includes(name), `Queries read each other in a cycle: ${[...readers, name].join(' → ')}.`);
    ensure(readers.length < longestChain, tooLong(readers[0]!));
    const depth = 1 + Math.max(...inputsOf(query).map((input) => depthOf(input, [...readers, name])));
    ensure(depth <= longestChain, tooLong(name));
    depths.set(name, depth);
    return depth;
  };
  for (const name of graph.keys()) depthOf(name, []);
  return graph;
}

/** The names and all that they read, each after its inputs. */
export function runOrder(graph: ReadonlyMap<string, Query>, names: readonly string[]): string[] {
  const order = new Set<string>();
  const visit = (name: string): void => {
    if (order.has(name)) return;
    const query = graph.get(name);
    if (query) inputsOf(query).forEach(visit);
    order.add(name);
  };
  names.forEach(visit);
  return [...order];
}
