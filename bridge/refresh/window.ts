import { MILLISECONDS } from '../../engine/values/time.js';
import type { StoredRepository } from '../evidence/github/collector/stored.js';
import { LOOKBACK_MS } from './bounds.js';

const { hour: HOUR, day: DAY } = MILLISECONDS;
const OVERLAP = DAY;
const UNFINISHED_MARGIN = HOUR;

/** From when on a repository's runs are read, in epoch milliseconds. */
export function windowStart({ runs, coverage }: StoredRepository, now: number): number {
  let newest = -Infinity;
  let oldestUnfinished = Infinity;
  for (const { startedAt, status } of runs.values()) {
    if (Number.isNaN(startedAt)) continue;
    newest = Math.max(newest, startedAt);
    if (status !== 'completed') oldestUnfinished = Math.min(oldestUnfinished, startedAt);
  }
  // A start in the future, from a wrong clock, must not close the window.
  let start = Math.min(newest, now) - OVERLAP;
  if (oldestUnfinished < start) start = oldestUnfinished - UNFINISHED_MARGIN;
  // What a partial reading left behind may be older than the newest run that it saved.
  if (coverage && coverage.latest.status !== 'complete') {
    start = Math.min(start, Date.parse(coverage.latest.window.from));
  }
  return Math.max(start, now - LOOKBACK_MS);
}
