import type { RepositoryName } from '../../model/records.js';
import { PAGE_SIZE, repositoryPath, type GitHubClient } from '../client/client.js';
import { tolerate } from '../client/github-error.js';
import { newestFirst, runSchema, type Run, type Workflow } from './replies.js';
import { agenticFileOf } from './workflows.js';

/** GitHub gives no more than this for one filter, however many pages are asked for. */
const SEARCH_CAP = 1000;

/** In epoch seconds, with both ends included, as GitHub's `created` filter takes it. */
type Span = [from: number, to: number];

export interface Listing {
  /** Newest first, each at its latest attempt. */
  runs: Run[];
  /** One second holds as many runs as GitHub will list, so there may be more. */
  isCapped: boolean;
}

/** The agentic runs created between two times. With its end fixed, new runs cannot shift the pages. */
export async function listRuns(
  client: GitHubClient,
  name: RepositoryName,
  workflows: Workflow[],
  [from, to]: [from: number, to: number],
): Promise<Listing> {
  const search = new RunSearch(client);
  const actions = `${repositoryPath(name)}/actions`;
  const span: Span = [Math.max(0, Math.floor(from / 1000)), Math.floor(to / 1000)];
  // One series for all workflows takes fewer requests than one each, unless ordinary CI crowds it.
  const isUncrowded = await search.read(`${actions}/runs`, span, (workflows.length + 1) * PAGE_SIZE);
  if (!isUncrowded) {
    // GitHub lists no workflow that was deleted or belongs to another repository, so only its runs tell of it.
    const seen = [...search.runs.values()].map((run) => run.workflow_id);
    const listed = workflows.map(({ id }) => id);
    for (const id of new Set([...listed, ...seen])) {
      const reading = search.read(`${actions}/workflows/${id}/runs`, span);
      await (listed.includes(id) ? reading : reading.catch(tolerate('not-found')));
    }
  }
  return { runs: [...search.runs.values()].sort(newestFirst), isCapped: search.isCapped };
}

class RunSearch {
  readonly runs = new Map<number, Run>();
  isCapped = false;

  constructor(private readonly client: GitHubClient) {}

  /** Gives up, and returns false, if the series has more than `atMost` runs. */
  async read(path: string, span: Span, atMost = Infinity, mayRepeat = true): Promise<boolean> {
    const query = { created: span.map(timeOf).join('..'), exclude_pull_requests: true };
    const totals = new Set<number>();
    let count = 0;
    let oldest = span[1];
    for await (const { items, total = 0 } of this.client.pages(path, runSchema, query)) {
      for (const run of items) {
        if (agenticFileOf(run.path)) this.runs.set(run.id, run);
        oldest = Math.min(oldest, Math.floor(Date.parse(run.created_at) / 1000));
      }
      if (total > atMost) return false;
      totals.add(total);
      if ((count += items.length) >= SEARCH_CAP) break;
    }
    // A run that was deleted meanwhile pulled another back onto a page that had been read.
    if (totals.size > 1 && mayRepeat) return this.read(path, span, Infinity, false);
    return count < SEARCH_CAP || this.#readBeyondCap(path, span, oldest);
  }

  /** Splits the span where the cap cut it off. That second is read again, as it may have more runs. */
  async #readBeyondCap(path: string, [from, to]: Span, oldest: number): Promise<boolean> {
    this.isCapped ||= oldest === to;
    const end = Math.min(oldest, to - 1);
    return end < from || this.read(path, [from, end]);
  }
}

function timeOf(seconds: number): string {
  return new Date(seconds * 1000).toISOString().replace('.000Z', 'Z');
}
