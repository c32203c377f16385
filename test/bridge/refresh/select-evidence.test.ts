import { expect, test } from 'vitest';
import { selectEvidence } from '../../../bridge/refresh/select-evidence.js';

const stored = { id: 'issue', state: 'OPEN', statusObservedAt: '2026-03-01T00:00:00.000Z' };
const record = { ...stored, statusObservedAt: '2026-03-02T00:00:00.000Z' };
const observations = [{ kind: 'amendment', detail: { store: 'issues', record } }];
const select = (...problems) =>
  selectEvidence({ observations, outcomes: [{ problems }] }, { get: () => stored });

test('a look-up that finds nothing new is worth a generation only while others wait for their turn', () => {
  expect(select()).toEqual({ evidence: [], bookkeeping: observations });
  expect(select({ reason: 'too-many-outputs' })).toEqual({ evidence: observations, bookkeeping: [] });
});
