import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { CopilotClient } from '@github/copilot-sdk';
import { explainFailure } from './explain-failure.js';
import { fencedClient } from './fence.js';
import { GenerationError } from './generation-error.js';
import type { ModelSettings } from './model-settings.js';

/** Less than the five seconds that Copilot gives an extension to end. */
const STOP_PATIENCE_MS = 3000;
const HEARTBEAT_MS = 1000;

export interface RuntimeOptions {
  settings: ModelSettings;
  /** The Copilot executable. Without one, the SDK starts its own runtime. */
  copilotPath?: string;
  signal: AbortSignal;
}

/**
 * Starts a signed-in Copilot runtime for one piece of work. However that ends, the runtime is stopped and its folder,
 * with the transcript, is deleted. Rejects with a `GenerationError`, or with the reason of the signal.
 */
export async function withRuntime<Result>(
  options: RuntimeOptions,
  work: (client: CopilotClient, folder: string) => Promise<Result>,
): Promise<Result> {
  const timeout = AbortSignal.timeout(options.settings.timeoutMs);
  try {
    return await inScratchFolder((folder) =>
      run({ ...options, signal: AbortSignal.any([options.signal, timeout]) }, folder, work),
    );
  } catch (error) {
    options.signal.throwIfAborted();
    if (error instanceof GenerationError) throw error;
    if (timeout.aborted) throw new GenerationError('timed-out');
    throw explainFailure(
      { message: error instanceof Error ? error.message : String(error) },
      options.settings,
    );
  }
}

async function inScratchFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), 'cao-canvas-model-'));
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

async function run<Result>(
  { settings, copilotPath, signal }: RuntimeOptions,
  folder: string,
  work: (client: CopilotClient, folder: string) => Promise<Result>,
): Promise<Result> {
  const { CopilotClient, RuntimeConnection } = await import('@github/copilot-sdk');
  signal.throwIfAborted();
  const connection = RuntimeConnection.forStdio({ path: copilotPath });
  const client = new CopilotClient({ ...fencedClient(settings, folder), connection });
  const started = client.start();
  try {
    await unlessAborted(started, signal);
    if (!settings.provider && !(await unlessAborted(client.getAuthStatus(), signal)).isAuthenticated) {
      throw new GenerationError(settings.gitHubToken ? 'unauthorized' : 'signed-out');
    }
    return await unlessAborted(Promise.race([work(client, folder), deathOf(client)]), signal);
  } finally {
    // A client that is stopped while it starts would leave its process behind.
    const stopped = started.then(() => client.stop()).catch(() => {});
    await Promise.race([stopped, sleep(STOP_PATIENCE_MS, undefined, { ref: false })]);
    await client.forceStop();
  }
}

/** A session hears nothing of it when its runtime crashes. This rejects then, or once the client is stopped. */
async function deathOf(client: CopilotClient): Promise<never> {
  for (;;) {
    await sleep(HEARTBEAT_MS, undefined, { ref: false });
    await client.ping();
  }
}

/** The SDK takes no signals. */
function unlessAborted<Result>(promise: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    promise.then(resolve, reject);
    signal.throwIfAborted();
    signal.addEventListener('abort', () => reject(signal.reason), { once: true });
  });
}
