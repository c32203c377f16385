import { compareBytewise, looseTime, textOf } from '../../engine/values/index.js';
import type { Row } from '../../engine/query.js';
import { gapReasons } from '../evidence/artifacts/gaps.js';
import type { RequestOptions, Snapshot } from '../snapshot/snapshot.js';
import { eachRecord } from '../snapshot/each-record.js';

/** Only a run's artifacts give these. Where one is known they were read, whoever wrote the snapshot. */
const MEASURES = ['aicTotal', 'inputTokens', 'mcpToolCalls', 'firewallAllowedCalls'];
const RUN_FIELDS = ['repositoryId', 'startedAt', 'status', 'artifactGaps', ...MEASURES];
const reasons = new Map<unknown, string>(Object.entries(gapReasons));

/** Some runs, and when the first and the last of them started, in epoch milliseconds. */
export interface Extent {
  runs: number;
  span?: [first: number, last: number];
}

export interface RepositorySurvey {
  /** `OWNER/NAME` */
  repository: string;
  summaries: Extent;
  artifacts: Extent;
  /** Why runs lack some or all of their detail. Each reason is said of one run. */
  gaps: { reason: string; runs: number }[];
}

/** What the snapshot and its delta hold of each repository, by name. */
export function surveyRepositories(
  snapshot: Snapshot,
  _input: undefined,
  options: RequestOptions,
): RepositorySurvey[] {
  return snapshot.read(() => {
    const surveys = new Map<unknown, RepositorySurvey>();
    for (const { id, owner, name } of eachRecord(snapshot.stores.get('repositories'), [
      'id',
      'owner',
      'name',
    ])) {
      const repository = `${textOf(owner)}/${textOf(name)}`;
      surveys.set(id, { repository, summaries: { runs: 0 }, artifacts: { runs: 0 }, gaps: [] });
    }
    for (const run of eachRecord(snapshot.stores.get('runs'), RUN_FIELDS)) {
      const survey = surveys.get(run.repositoryId);
      if (survey) addRun(survey, run);
    }
    return [...surveys.values()].sort((a, b) =>
      compareBytewise(a.repository.toLowerCase(), b.repository.toLowerCase()),
    );
  }, options);
}

function addRun(survey: RepositorySurvey, run: Row): void {
  const labels = Array.isArray(run.artifactGaps) ? run.artifactGaps : undefined;
  const hasArtifacts = labels?.length === 0 || MEASURES.some((field) => run[field] != null);
  const start = looseTime(run.startedAt);
  extend(survey.summaries, start);
  if (hasArtifacts) extend(survey.artifacts, start);

  const missing =
    labels?.map((label) => reasons.get(label) ?? textOf(label)) ?? (hasArtifacts ? [] : [whyUnread(run)]);
  for (const reason of missing) {
    const gap = survey.gaps.find((each) => each.reason === reason);
    if (gap) gap.runs++;
    else survey.gaps.push({ reason, runs: 1 });
  }
}

function whyUnread({ status }: Row): string {
  const isUnfinished = status != null && status !== 'completed' && status !== 'unknown';
  return isUnfinished ? 'the run had not finished' : 'its artifacts were not collected';
}

function extend(extent: Extent, start: number): void {
  extent.runs++;
  if (Number.isNaN(start)) return;
  const [first, last] = extent.span ?? [start, start];
  extent.span = [Math.min(first, start), Math.max(last, start)];
}
