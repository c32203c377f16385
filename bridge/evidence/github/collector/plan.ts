import type { ArtifactGap } from '../../artifacts/gaps.js';
import { repositoryPath, type GitHubClient } from '../client/client.js';
import { GitHubError, tolerate } from '../client/github-error.js';
import type { Bounds, Target } from './contract.js';
import type { RepositoryCoverage } from './coverage-record.js';
import { listRuns } from './list-runs.js';
import { runSchema, startOf, type Run, type Workflow } from './replies.js';
import type { StoredRepository, StoredRun } from './stored.js';
import { agenticFileOf, listAgenticWorkflows } from './workflows.js';

/** A run that was found, and how it stands to what is stored. */
export interface FoundRun {
  run: Run;
  isChanged: boolean;
  /** What was wrong with its artifacts, if they were read since it last changed. */
  gaps?: ArtifactGap[];
}

export interface Plan {
  workflows: Workflow[];
  /** Newest first. */
  found: FoundRun[];
  isCapped: boolean;
}

/** Finds the runs that began in the window, re-runs among them, and stored runs that may have moved on. */
export async function planRepository(
  client: GitHubClient,
  target: Target & { until: number },
  stored: StoredRepository,
  bounds: Bounds,
): Promise<Plan> {
  refuseOtherHost(client.host.name, stored.coverage);
  const workflows = await listAgenticWorkflows(client, target);
  if (workflows.length === 0 && stored.runs.size === 0) return { workflows, found: [], isCapped: false };
  const { runs, isCapped } = await listRuns(client, target, workflows, [
    target.since - bounds.rerunLookbackMs,
    target.until,
  ]);
  for (const id of unlistedUnfinished(stored, runs).slice(0, bounds.maxRuns)) {
    const path = `${repositoryPath(target)}/actions/runs/${id}`;
    const run = await client.get(path, runSchema).catch(tolerate('not-found', 'gone'));
    if (run) runs.push(run);
  }
  // A run's own `name` may be one that the workflow made up for it.
  const names = new Map(workflows.map(({ path, name }) => [path, name]));
  const found = runs.flatMap((run): FoundRun[] => {
    const before = stored.runs.get(String(run.id));
    const isChanged = !before || hasChanged(run, before);
    if (startOf(run) < target.since && !(before && isChanged)) return [];
    const name = names.get(agenticFileOf(run.path) ?? run.path) ?? run.name;
    return [{ run: { ...run, name }, isChanged, gaps: isChanged ? undefined : before?.gaps }];
  });
  return { workflows, found, isCapped };
}

/** Artifacts are uploaded as a run ends, and never change afterwards. */
export function lacksArtifacts({ run, gaps }: FoundRun): boolean {
  return run.status === 'completed' && (!gaps || gaps.includes('artifact-unavailable'));
}

/** IDs hold no host, so the runs of a namesake on another host would mix with those stored. */
function refuseOtherHost(host: string, coverage: RepositoryCoverage | undefined): void {
  if (!coverage?.summaries.length || coverage.host === host) return;
  throw new GitHubError(
    'other-host',
    `${coverage.repository} was collected from ${coverage.host}, not from ${host}; set GH_HOST if that is your GitHub host, or name another file with --snapshot.`,
  );
}

function hasChanged(run: Run, before: StoredRun): boolean {
  return (
    run.run_attempt !== (before.attempt ?? run.run_attempt) ||
    run.status !== before.status ||
    (run.conclusion ?? null) !== (before.conclusion ?? null) ||
    Date.parse(run.updated_at) !== before.updatedAt
  );
}

function unlistedUnfinished(stored: StoredRepository, listed: Run[]): string[] {
  const ids = new Set(listed.map(({ id }) => String(id)));
  return [...stored.runs]
    .filter(([id, { status }]) => status !== 'completed' && !ids.has(id) && /^\d+$/.test(id))
    .map(([id]) => id);
}
