import { existsSync } from 'node:fs';
import { openBridge } from '../../bridge/api/bridge.js';
import { UserError } from '../../bridge/workspace/user-error.js';
import { resolveWorkspace, type WorkspaceOptions } from '../../bridge/workspace/workspace.js';
import type { Send } from '../../validators/plan/load-view.js';
import type { ViewContext } from '../../validators/plan/view-context.js';
import { formatDuration } from '../marks/format/number.js';
import { formatInstant } from '../marks/format/time.js';

export interface DataOptions extends WorkspaceOptions {
  range?: string;
  repo?: readonly string[];
  allRows?: boolean;
  /** In milliseconds. */
  maxAge?: number;
}

/** The workspace's data, open for questions. */
export interface Snapshot {
  readonly send: Send;
  readonly context: ViewContext;
  readonly isDemo: boolean;
}

const BRING_DATA =
  'bring your runs with `cao-canvas import` (from `gh aw logs --json`), or write invented ones with `cao-canvas demo`';

/** Opens the snapshot for as long as the work takes. Unlike the canvas, it never falls back to demo data. */
export async function withSnapshot<Result>(
  options: DataOptions,
  work: (snapshot: Snapshot) => Promise<Result>,
): Promise<Result> {
  const workspace = resolveWorkspace(options);
  if (!existsSync(workspace.snapshot))
    throw new UserError(`There is no snapshot at ${workspace.snapshot}; ${BRING_DATA}.`);
  const bridge = await openBridge({ workspace });
  try {
    const { ready, evaluatedAt, origin } = await bridge.status();
    if (!ready) throw new UserError(`The snapshot ${workspace.snapshot} holds no evidence; ${BRING_DATA}.`);
    refuseStaleData(Date.parse(evaluatedAt), options.maxAge);
    const context = {
      evaluatedAt,
      range: options.range,
      repositories: options.repo,
      allRows: options.allRows,
    };
    return await work({ send: (request) => bridge.query(request), context, isDemo: origin === 'demo' });
  } finally {
    await bridge.close();
  }
}

function refuseStaleData(newest: number, maxAge = Infinity): void {
  const age = Date.now() - newest;
  if (age <= maxAge) return;
  throw new UserError(
    `The newest evidence is ${formatDuration(age / 1000)} old (${formatInstant(newest)}), ` +
      'which is more than --max-age allows; bring newer runs into the snapshot.',
  );
}
