import type { GitHubClient } from '../evidence/github/client/client.js';
import { collectFromGitHub } from '../evidence/github/collect.js';
import type { CollectionProgress, RepositoryOutcome } from '../evidence/github/collector/contract.js';
import { observeCoverage } from '../evidence/github/collector/coverage-record.js';
import type { StoredEvidence } from '../evidence/github/collector/stored.js';
import { coordinate } from '../evidence/model/ids.js';
import type { Observation } from '../evidence/model/observation.js';
import type { RepositoryName } from '../evidence/model/records.js';
import { MAX_RUNS_A_REPOSITORY, REPOSITORY_MS } from './bounds.js';
import { isWorthSaving } from './select-evidence.js';
import { windowStart } from './window.js';

export interface GroupReading {
  outcomes: RepositoryOutcome[];
  /** Of the repositories that are worth saving. */
  observations: Observation[];
  coverage: Observation[];
}

/** Reads the recent runs of some repositories, and stores nothing. */
export async function readGroup(
  client: GitHubClient,
  names: RepositoryName[],
  stored: StoredEvidence,
  onProgress: (progress: CollectionProgress) => void,
): Promise<GroupReading> {
  const until = Date.now();
  const targets = names.map((name) => ({
    ...name,
    since: windowStart(stored.get(coordinate(name))!, until),
  }));
  const bounds = { maxRuns: MAX_RUNS_A_REPOSITORY, repositoryMs: REPOSITORY_MS };
  const reading: GroupReading = { outcomes: [], observations: [], coverage: [] };
  let ofRepository: Observation[] = [];
  for await (const collected of collectFromGitHub(client, { targets, stored, bounds, until, onProgress })) {
    if (collected.kind === 'evidence') {
      ofRepository.push(collected.observation);
      continue;
    }
    const { outcome } = collected;
    reading.outcomes.push(outcome);
    if (isWorthSaving(outcome)) {
      reading.observations = reading.observations.concat(ofRepository);
      reading.coverage.push(observeCoverage(outcome, stored.get(outcome.repository.toLowerCase())?.coverage));
    }
    ofRepository = [];
  }
  return reading;
}
