import { expect, test } from 'vitest';
import { windowStart } from '../../../bridge/refresh/window.js';

const HOUR = 3_600_000;
const now = Date.UTC(2027, 2, 1);
const run = (hoursAgo, status = 'completed') => ({ startedAt: now - hoursAgo * HOUR, status });
const lastRead = (status, hoursAgo) => ({
  latest: { status, window: { from: new Date(now - hoursAgo * HOUR).toISOString() } },
});

test.each([
  ['a day before the newest run', [run(100), run(10)], undefined, 34],
  ['an hour before an earlier unfinished run', [run(100, 'in_progress'), run(10)], undefined, 101],
  ['no earlier for an unfinished run within that day', [run(33.5, 'queued'), run(10)], undefined, 34],
  ['30 days ago with no runs', [], undefined, 720],
  ['30 days ago at the earliest', [run(2000, 'queued'), run(10)], undefined, 720],
  ['without regard to a run that has no start', [run(NaN, 'queued'), run(10)], undefined, 34],
  ['a day ago if a run claims to be in the future', [run(-500)], undefined, 24],
  ['where a partial reading did', [run(10)], lastRead('partial', 200), 200],
  ['without regard to a complete reading', [run(10)], lastRead('complete', 200), 34],
])('the window starts %s', (_rule, runs, coverage, hoursAgo) => {
  expect((now - windowStart({ runs: new Map(runs.entries()), coverage }, now)) / HOUR).toBe(hoursAgo);
});
