import type { CallInput, CallMessage, CallName, CallOutput, ReplyMessage } from './calls.js';

const TIME_LIMIT_MS = 15_000;

/** The page's side of the language worker. A worker that hangs or crashes fails one call and is replaced. */
export class LanguageClient {
  #worker?: Worker;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly startWorker: () => Worker) {}

  /** Calls run one at a time, so one that is aborted while it waits never reaches the worker. */
  call<Name extends CallName>(
    name: Name,
    input: CallInput<Name>,
    signal?: AbortSignal,
  ): Promise<CallOutput<Name>> {
    const result = this.#queue.then(async () => {
      signal?.throwIfAborted();
      const reply = await this.#exchange({ name, input });
      signal?.throwIfAborted();
      if ('failure' in reply) throw new Error(reply.failure);
      return reply.output as CallOutput<Name>;
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  #exchange(message: CallMessage): Promise<ReplyMessage> {
    const worker = (this.#worker ??= this.startWorker());
    return new Promise((resolve) => {
      const abandon = (failure: string): void => {
        clearTimeout(timer);
        worker.terminate();
        this.#worker = undefined;
        resolve({ failure });
      };
      const timer = setTimeout(abandon, TIME_LIMIT_MS, 'The check took too long; simplify the document.');
      worker.onerror = () => abandon('The checker stopped unexpectedly; edit the text to try again.');
      worker.onmessage = ({ data }: MessageEvent<ReplyMessage>) => {
        clearTimeout(timer);
        resolve(data);
      };
      worker.postMessage(message);
    });
  }
}
