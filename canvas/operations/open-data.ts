import { existsSync } from 'node:fs';
import { openBridge, type Bridge } from '../../bridge/api/bridge.js';
import type { Workspace } from '../../bridge/workspace/workspace.js';
import { ensureFirstRunDemo } from './demo.js';

/** The canvas's data: the snapshot, or demo data when it is asked for and until a first snapshot arrives. */
export async function openData(workspace: Workspace, { demo }: { demo?: boolean }): Promise<Bridge> {
  if (demo) return openBridge({ workspace: { ...workspace, snapshot: await ensureFirstRunDemo(workspace) } });
  const isFirstRun = !workspace.snapshotIsNamed && !existsSync(workspace.snapshot);
  return openBridge({ workspace, fallback: isFirstRun ? await ensureFirstRunDemo(workspace) : undefined });
}
