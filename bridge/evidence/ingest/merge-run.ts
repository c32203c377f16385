import type { RunFacts } from '../model/records.js';
import { instant, overlay } from './overlay.js';

/** How an observation of a run stands to what is stored. */
export type Standing = 'earlier-attempt' | 'older' | 'newer' | 'later-attempt';

export function standingOf(stored: RunFacts, incoming: RunFacts): Standing {
  if (isLaterAttempt(incoming, stored)) return 'later-attempt';
  if (isLaterAttempt(stored, incoming)) return 'earlier-attempt';
  const progress = progressOf(incoming) - progressOf(stored);
  if (progress !== 0) return progress > 0 ? 'newer' : 'older';
  return instant(incoming.observedAt) < instant(stored.observedAt) ? 'older' : 'newer';
}

/** Artifacts alone give no status, and only rough times, so any report of the run outranks them. */
function progressOf({ status }: RunFacts): number {
  return status === 'completed' ? 2 : status ? 1 : 0;
}

/** Older logs omit the attempt. A re-run then shows only by starting after the other one ended. */
function isLaterAttempt(run: RunFacts, other: RunFacts): boolean {
  if (run.attempt && other.attempt) return run.attempt > other.attempt;
  return Boolean(other.completedAt) && instant(run.startedAt) > instant(other.completedAt);
}

/** Within an attempt, facts add up. Another attempt shares nothing with this one but its workflow. */
export function mergeRun(stored: RunFacts, incoming: RunFacts, standing: Standing): RunFacts {
  switch (standing) {
    case 'newer':
      return {
        ...overlayRun(stored, incoming),
        ...listedState(stored, incoming),
        ...fewerGaps(stored, incoming),
      };
    case 'older':
      return { ...overlayRun(incoming, stored), ...fewerGaps(stored, incoming) };
    case 'later-attempt':
      return withWorkflowOf(stored, incoming);
    case 'earlier-attempt':
      return withWorkflowOf(incoming, stored);
  }
}

/** A routing aggregate is one fact: a newer one replaces it whole, unknown fields and all. */
function overlayRun(older: RunFacts, newer: RunFacts): RunFacts {
  if (!older.routingAggregateVersion || !newer.routingAggregateVersion) return overlay(older, newer);
  const others = Object.entries(older).filter(([field]) => !field.startsWith('routing'));
  return overlay(Object.fromEntries(others) as RunFacts, newer);
}

function listedState(stored: RunFacts, incoming: RunFacts): object {
  const isTie = stored.observedAt === incoming.observedAt && stored.status === incoming.status;
  return isTie && stored.isListed && !incoming.isListed && stored.conclusion
    ? { conclusion: stored.conclusion }
    : {};
}

/** What the better reading of the artifacts gave is still stored, whichever came first. */
function fewerGaps({ artifactGaps: stored }: RunFacts, { artifactGaps: incoming }: RunFacts): object {
  return stored && incoming ? { artifactGaps: stored.length < incoming.length ? stored : incoming } : {};
}

function withWorkflowOf(loser: RunFacts, winner: RunFacts): RunFacts {
  return {
    ...winner,
    workflowName: winner.workflowName ?? loser.workflowName,
    workflowPath: winner.workflowPath ?? loser.workflowPath,
  };
}
