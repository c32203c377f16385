import { calls, type CallMessage, type ReplyMessage } from './calls.js';

async function answer({ name, input }: CallMessage): Promise<ReplyMessage> {
  try {
    return { output: await calls[name](input as never) };
  } catch (error) {
    return { failure: `The check failed (${String(error)}); undo the last edit.` };
  }
}

self.onmessage = async ({ data }: MessageEvent<CallMessage>) => self.postMessage(await answer(data));
