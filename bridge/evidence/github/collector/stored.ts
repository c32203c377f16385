import type { ArtifactGap } from '../../artifacts/gaps.js';
import { coordinate, runId } from '../../model/ids.js';
import type { Detail } from '../../model/observation.js';
import type { RepositoryName, RunFacts } from '../../model/records.js';
import type { RecordStore } from '../../storage/record-store.js';
import { readCoverage, type RepositoryCoverage } from './coverage-record.js';

/** What tells whether a run has changed, and whether its artifacts were read. */
export interface StoredRun extends Pick<RunFacts, 'attempt' | 'status' | 'conclusion'> {
  /** In epoch milliseconds, or NaN if unknown. */
  startedAt: number;
  updatedAt: number;
  /** Absent while its artifacts have not been read. */
  gaps?: ArtifactGap[];
}

export interface StoredRepository {
  /** By GitHub's ID of the run. */
  runs: Map<string, StoredRun>;
  /** The Issues and output lifecycles of each run, by the same ID. */
  outputs: Map<string, Detail[]>;
  coverage?: RepositoryCoverage;
}

/** By `owner/name` in lower case. */
export type StoredEvidence = ReadonlyMap<string, StoredRepository>;

/** Copies out what the collector needs, so that no database stays open while it is on the network. */
export function readStored(
  records: Pick<RecordStore, 'scan'>,
  names: readonly RepositoryName[],
): StoredEvidence {
  const stored = new Map(names.map((name) => [coordinate(name), nothingStored()]));
  const outputsByRun = new Map<unknown, Detail[]>();
  for (const name of names) {
    const { runs, outputs } = stored.get(coordinate(name))!;
    for (const run of records.scan('runs', runId(name, '')) as Iterable<RunFacts>) {
      const own: Detail[] = [];
      runs.set(run.githubRunId, storedRun(run));
      outputs.set(run.githubRunId, own);
      outputsByRun.set(run.id, own);
    }
  }
  for (const store of ['issues', 'outputLifecycles'] as const) {
    for (const record of records.scan(store)) outputsByRun.get(record.runId)?.push({ store, record });
  }
  for (const coverage of readCoverage(records)) {
    const repository = stored.get(coverage.repository.toLowerCase());
    if (repository) repository.coverage = coverage;
  }
  return stored;
}

export function nothingStored(): StoredRepository {
  return { runs: new Map(), outputs: new Map() };
}

function storedRun(run: RunFacts): StoredRun {
  const { attempt, status, conclusion } = run;
  return {
    attempt,
    status,
    conclusion,
    startedAt: Date.parse(String(run.startedAt ?? run.createdAt)),
    updatedAt: Date.parse(String(run.updatedAt)),
    gaps: run.artifactGaps ?? (wasReadElsewhere(run) ? [] : undefined),
  };
}

/** CAO's own runs, which lack `collected`, are read whole or not at all. An import may hold only the cost. */
function wasReadElsewhere({ collected, aicTotal, inputTokens, mcpToolCalls }: RunFacts): boolean {
  return collected ? inputTokens != null && mcpToolCalls != null : aicTotal != null || mcpToolCalls != null;
}
