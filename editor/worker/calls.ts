import { readPreview } from '../../validators/check-preview.js';

/** What the worker can be asked. Each takes one plain value and returns one; a new call is one more entry. */
export const calls = { readPreview };

export type CallName = keyof typeof calls;
export type CallInput<Name extends CallName> = Parameters<(typeof calls)[Name]>[0];
export type CallOutput<Name extends CallName> = ReturnType<(typeof calls)[Name]>;

export interface CallMessage {
  name: CallName;
  input: unknown;
}

export type ReplyMessage = { output: unknown } | { failure: string };
