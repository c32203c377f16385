import { inputsOf } from '../../engine/query.js';
import { catalog } from '../catalog/index.js';
import type { AuthoredQuery } from '../schema/document.js';
import { outputNames } from './output-names.js';

/** The authored queries, and which fields they and the tables beneath them have. */
export class QueryGraph {
  private readonly queries: ReadonlyMap<string, AuthoredQuery>;
  private readonly fields = new Map<string, ReadonlySet<string>>();

  constructor(queries: readonly AuthoredQuery[]) {
    this.queries = new Map(queries.map((query) => [query.name, query]));
    // A query reads only earlier ones.
    for (const query of queries)
      this.fields.set(query.name, new Set(outputNames(query, (input) => this.outputs(input))));
  }

  /** Nothing for a table. */
  query(name: string): AuthoredQuery | undefined {
    return this.queries.get(name);
  }

  readsOnlyTables(query: AuthoredQuery): boolean {
    return !inputsOf(query).some((input) => this.queries.has(input));
  }

  outputs(name: string): ReadonlySet<string> {
    return this.fields.get(name) ?? new Set(catalog.get(name)?.fields.keys());
  }

  /** Whether the field exists at any step on the way to this source's rows. */
  knows(name: string, field: string): boolean {
    const pending = new Set([name]);
    for (const each of pending) {
      const query = this.queries.get(each);
      if (this.outputs(each).has(field) || (query && importsOrComputes(query, field))) return true;
      if (query) this.restrictableInputs(query).forEach((input) => pending.add(input));
    }
    return false;
  }

  /** A joined table is only looked up in, so restricting it would change no row but its imports. */
  restrictableInputs(query: AuthoredQuery): string[] {
    const joined = (query.joins ?? [])
      .map(({ source }) => source)
      .filter((source) => this.queries.has(source));
    return [...rowInputs(query), ...joined];
  }
}

/** The sources whose rows become the query's. */
export function rowInputs(query: AuthoredQuery): string[] {
  return [query.from, ...(query.union ?? [])];
}

export function importsOrComputes({ joins = [], compute = [] }: AuthoredQuery, field: string): boolean {
  return [...joins.flatMap((join) => join.fields), ...compute].some(({ as }) => as === field);
}
