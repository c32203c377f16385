import { calls, type CallMessage, type ReplyMessage } from './calls.js';

function answer({ name, input }: CallMessage): ReplyMessage {
  try {
    return { output: calls[name](input as never) };
  } catch (error) {
    return { failure: `The check failed (${String(error)}); undo the last edit.` };
  }
}

self.onmessage = ({ data }: MessageEvent<CallMessage>) => self.postMessage(answer(data));
