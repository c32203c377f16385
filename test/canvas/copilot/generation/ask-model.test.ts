import { EventEmitter } from 'node:events';
import { expect, it } from 'vitest';
import { answerOf } from '../../../../canvas/copilot/generation/ask-model.js';

it.each([
  [
    'joins the chunks of one response',
    [
      { content: 'a', chunkIndex: 0 },
      { content: 'b', chunkIndex: 1 },
    ],
    'ab',
  ],
  ['takes the last of two responses', [{ content: 'a' }, { content: 'b' }], 'b'],
])('%s', async (_what, messages, expected) => {
  const session = new EventEmitter();
  const answer = answerOf(session, {}, () => {});

  for (const data of messages) session.emit('assistant.message', { data });
  session.emit('session.idle', { data: {} });

  expect(await answer).toBe(expected);
});
