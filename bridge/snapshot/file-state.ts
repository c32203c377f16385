import { type BigIntStats, statSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** What tells, without reading them, whether a snapshot and the files that go with it have changed. */
export interface FileState {
  /** Which file the path leads to. It changes when another is renamed over it. */
  file: string;
  /** Equal only if nothing has changed. */
  version: string;
}

export function inventoryPathOf(snapshot: string): string {
  return join(dirname(snapshot), 'inventory-sources.json');
}

/** Everything whose bytes decide the answers: a database in WAL mode has its newest commits in its log. */
export function filesOf(snapshot: string): string[] {
  return [snapshot, `${snapshot}-wal`, inventoryPathOf(snapshot)].filter((path) => statOf(path)?.size);
}

export function fileStateOf(snapshot: string): FileState {
  const identify = (stats?: BigIntStats): string => `${stats?.dev}:${stats?.ino}`;
  const versions = filesOf(snapshot)
    .map(statOf)
    .map((stats) => `${identify(stats)}:${stats?.size}:${stats?.mtimeNs}:${stats?.ctimeNs}`);
  const file = identify(statOf(snapshot));
  return { file, version: [snapshot, file, ...versions].join('|') };
}

function statOf(path: string): BigIntStats | undefined {
  try {
    return statSync(path, { bigint: true });
  } catch {
    // Opening the file is what reports why it cannot be read.
    return undefined;
  }
}
