import { UserError } from '../../bridge/workspace/user-error.js';
import { loadQuery, type QueryData } from '../../validators/plan/load-query.js';
import { countOf } from '../marks/format/count.js';
import type { Question } from './query-file.js';
import { type DataOptions, withSnapshot } from './query-snapshot.js';

export interface QueryResult extends QueryData {
  readonly name: string;
}

/** Answers all of the queries, or fails. */
export function runQueries(
  question: Question,
  options: DataOptions,
): Promise<{ results: QueryResult[]; notices: readonly string[] }> {
  return withSnapshot(options, async ({ context, send, notices }) => {
    const results: QueryResult[] = [];
    for (const name of question.names) {
      const data = await loadQuery(question, name, context, send);
      if (data.state === 'unavailable')
        throw new UserError(`The query "${name}" cannot be answered. ${data.reason}`);
      results.push({ ...data, name });
    }
    return { results, notices: [...notices, ...narrowerViews(question)] };
  });
}

/** Figures that differ from the page's would otherwise pass for the same answer. */
function narrowerViews({ views = [], names }: Question): string[] {
  return views.flatMap(({ id, data }) => {
    const own = (['time', 'scope', 'filters'] as const).filter((key) => data[key]);
    if (own.length === 0 || !names.includes(data.source)) return [];
    return `These rows of "${data.source}" are without the ${own.join(' and ')} of the view "${id}"; "cao-canvas render" shows the view itself.`;
  });
}

/** For a query that looks for trouble: why its result is not an all-clear, if it is not. */
export function alarmOf({ name, rows, detail }: QueryResult): string | undefined {
  if (rows.length > 0) return `The query "${name}" returned ${countOf(rows.length, 'row')}.`;
  if (detail && detail.runs > 0 && detail.runsWithDetail === 0) {
    return `The query "${name}" reads run detail, which none of these runs has, so its empty result is no all-clear.`;
  }
  return undefined;
}
