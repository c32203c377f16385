import { expect, it } from 'vitest';
import { indentAfter } from '../../../editor/monaco/indent-after.js';

it.each([
  ['', 0],
  ['dashboard:', 2],
  ['  id: cost', 2],
  ['  queries: # all of them', 4],
  ['  subject: >-', 4],
  ['  by: [', 4],
  ['    - name: total', 6],
  ['    - filter:', 8],
  ['    - failure', 4],
  ['    - https://example.com', 4],
  ['    - { field: aic }', 4],
  ['  # for example:', 2],
  ['    ', 4],
])('after %j comes an indent of %i', (line, width) => {
  expect(indentAfter(line)).toBe(' '.repeat(width));
});
