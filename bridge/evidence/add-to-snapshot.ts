import { UserError } from '../workspace/user-error.js';
import type { Workspace } from '../workspace/workspace.js';
import { coverageOf, type Coverage } from './coverage.js';
import { ingest, type IngestionReport } from './ingest/ingest.js';
import type { EvidenceSource } from './model/observation.js';
import { writeStaged } from './storage/staged-write.js';
import { originOf, writeSnapshot } from './storage/write-snapshot.js';

export interface SnapshotReport extends IngestionReport {
  replacedDemo: boolean;
  /** Of all the real evidence that the snapshot now holds. */
  coverage: Coverage;
}

/** Real evidence accumulates in a snapshot of ours, and takes the place of demo data. */
export function addToSnapshot(
  workspace: Workspace,
  sources: Iterable<EvidenceSource>,
): Promise<SnapshotReport> {
  const path = workspace.snapshot;
  return writeStaged(workspace, path, (stagedPath) => {
    const origin = originOf(path);
    if (origin === 'upstream') {
      throw new UserError(
        `The snapshot ${path} was not written by cao-canvas, so it is left as it is; name a new file with --snapshot.`,
      );
    }
    return writeSnapshot(
      stagedPath,
      origin === 'ours' ? { base: path } : { origin: 'ours' },
      async (records) => {
        const report = await ingest(records, sources);
        return {
          ...report,
          replacedDemo: origin === 'demo' && report.changed,
          coverage: coverageOf(records),
        };
      },
    );
  });
}
