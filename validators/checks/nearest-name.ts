import { distance } from 'fastest-levenshtein';

/** Nobody misspells a name this long, and comparing it with every candidate would be slow. */
const LONGEST_NAME = 64;

function plain(name: string): string {
  return name.slice(0, LONGEST_NAME).toLowerCase().replace(/[_\s]/g, '-');
}

/** The candidates, nearest first. */
export function byNearness(name: string, candidates: readonly string[]): string[] {
  const written = plain(name);
  return candidates
    .map((candidate) => ({ candidate, edits: distance(written, plain(candidate)) }))
    .sort((first, second) => first.edits - second.edits)
    .map(({ candidate }) => candidate);
}

/** The candidate that `name` is a slip for, or else the beginning of. */
export function nearestName(name: string, candidates: readonly string[]): string | undefined {
  const written = plain(name);
  const ranked = byNearness(name, candidates);
  // Two swapped letters count as two edits.
  const mostEdits = written.length <= 3 ? Math.min(1, written.length - 1) : written.length <= 8 ? 2 : 3;
  if (ranked[0] !== undefined && distance(written, plain(ranked[0])) <= mostEdits) return ranked[0];
  return written.length < 3 ? undefined : ranked.find((candidate) => plain(candidate).startsWith(written));
}
