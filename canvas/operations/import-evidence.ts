import { findSources } from '../../bridge/evidence/adapters/find-sources.js';
import { addToSnapshot, type SnapshotReport } from '../../bridge/evidence/add-to-snapshot.js';
import type { Workspace } from '../../bridge/workspace/workspace.js';

export interface ImportReport extends SnapshotReport {
  snapshot: string;
  files: number;
}

/** Adds the evidence in files and folders to the workspace's snapshot: all of it, or on any fault none. */
export async function importEvidence(workspace: Workspace, paths: readonly string[]): Promise<ImportReport> {
  const { sources, unknownFiles } = await findSources(paths);
  const report = await addToSnapshot(workspace, sources);
  const [example] = unknownFiles;
  if (example) {
    report.skipped.push({
      reason: `files of no known format, such as ${example}`,
      count: unknownFiles.length,
    });
  }
  return { snapshot: workspace.snapshot, files: sources.length, ...report };
}
