import type { ArtifactGap } from '../../artifacts/gaps.js';
import { observeRestRun, type Fetched } from '../../artifacts/observe-rest-run.js';
import { MAX_RUN_BYTES } from '../../artifacts/run-files.js';
import type { RunObservation } from '../../model/observation.js';
import type { RepositoryName } from '../../model/records.js';
import { repositoryPath, type GitHubClient } from '../client/client.js';
import { tolerate } from '../client/github-error.js';
import { RunArtifacts } from './choose-artifacts.js';
import { downloadArtifact } from './download-artifact.js';
import { artifactSchema, jobSchema, type Artifact, type Run } from './replies.js';

const FAILED = new Set<unknown>(['failure', 'timed_out']);
const NEVER_RAN = new Set<unknown>(['skipped', 'action_required', 'startup_failure']);

/** A newer `usage` artifact holds all of these, so each is downloaded only if the run still lacks it. */
const supplements: { kinds: string[]; isLacking(observation: RunObservation): boolean }[] = [
  {
    kinds: ['info', 'activation'],
    isLacking: ({ run }) =>
      (run.artifactGaps ?? []).some(
        (gap) => gap === 'artifact-identity-unavailable' || gap === 'artifact-missing',
      ),
  },
  { kinds: ['experiment'], isLacking: ({ detail }) => !detail.experiments },
  { kinds: ['graders'], isLacking: ({ detail }) => !detail.graders },
  { kinds: ['evals'], isLacking: ({ detail }) => !detail.evals },
];

/** False if no job began, so that there is no artifact to miss. */
export function hasRun({ conclusion }: Run): boolean {
  return !NEVER_RAN.has(conclusion);
}

/** The list of artifacts, `usage` and often `info`, and the jobs of a run that failed. */
export function estimateRequests(run: Run): number {
  return hasRun(run) ? 3 + Number(FAILED.has(run.conclusion)) : 0;
}

/** A finished run with the detail of its latest attempt. Throws for a fault that may pass. */
export async function readRun(client: GitHubClient, name: RepositoryName, run: Run): Promise<RunObservation> {
  if (!hasRun(run)) return observeRestRun(run, { gaps: ['artifact-missing'] });
  const path = `${repositoryPath(name)}/actions/runs/${run.id}`;
  const artifacts = new RunArtifacts(run, await client.list(`${path}/artifacts`, artifactSchema));
  const jobs = FAILED.has(run.conclusion)
    ? await client
        .list(`${path}/attempts/${run.run_attempt}/jobs`, jobSchema)
        .catch(tolerate('not-found', 'gone'))
    : undefined;
  const zips: NonNullable<Fetched['zips']> = [];
  const gaps: ArtifactGap[] = [];

  const observeWith = async (chosen: Artifact[]): Promise<RunObservation> => {
    for (const artifact of chosen) {
      const room = MAX_RUN_BYTES - zips.reduce((sum, { bytes }) => sum + bytes.length, 0);
      const bytes = await downloadArtifact(client, name, artifact, room);
      if (typeof bytes === 'string') gaps.push(bytes);
      else zips.push({ name: artifact.name, bytes });
    }
    return observeRestRun(run, { jobs, zips, gaps });
  };

  if (artifacts.firstOf('usage').length === 0) {
    gaps.push(artifacts.anyAttemptHas('usage') ? 'artifact-other-attempt' : 'artifact-missing');
  }
  // Before there was a `usage` artifact, token counts were in one of the other two.
  let observation = await observeWith(artifacts.firstOf('usage', 'firewall-audit-logs', 'agent'));
  for (const { kinds, isLacking } of supplements) {
    const chosen = isLacking(observation) ? artifacts.firstOf(...kinds) : [];
    if (chosen.length > 0) observation = await observeWith(chosen);
  }
  return observation;
}
