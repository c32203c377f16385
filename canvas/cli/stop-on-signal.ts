const STOP_SIGNALS = ['SIGINT', 'SIGTERM'] as const;
/** Long enough for a save that is under way. */
const GRACE_MS = 1000;

/**
 * Closes in good order at Ctrl+C. A second one ends the process at once, as does work that outlasts the closing,
 * such as an import: every write is staged, so what is stored stays whole.
 */
export function stopOnSignal(close: () => Promise<void>): void {
  let isClosing = false;
  const stop = (signal: NodeJS.Signals): void => {
    // `process.exit` would wait for threads, and SQLite's binding may not survive their being ended.
    const end = (): void => void process.removeAllListeners(signal).kill(process.pid, signal);
    if (isClosing) return end();
    isClosing = true;
    void close().finally(() => setTimeout(end, GRACE_MS).unref());
  };
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
}

/** Runs `work` with a signal that Ctrl+C aborts, so that it can keep what it has. A second one kills the process. */
export async function untilStopped<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const stopper = new AbortController();
  const stop = (): void => stopper.abort();
  for (const name of STOP_SIGNALS) process.once(name, stop);
  try {
    return await work(stopper.signal);
  } finally {
    for (const name of STOP_SIGNALS) process.off(name, stop);
  }
}
