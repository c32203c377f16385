import { closest, distance } from 'fastest-levenshtein';

/** Nobody misspells a name this long, and comparing all of it with every candidate would be slow. */
const LONGEST_NAME = 64;

/** Words from SQL and Vega-Lite, and the words that this language has instead. */
const synonyms = new Map(
  Object.entries({
    average: ['mean'],
    avg: ['mean'],
    cost: ['aic', 'aic-total'],
    'group-by': ['by', 'groupby'],
    id: ['mcp-observation', 'firewall-observation'],
    name: ['id'],
    sort: ['order-by'],
    source: ['from'],
    total: ['sum'],
    where: ['filter'],
  }),
);

function plain(name: string): string {
  return name.slice(0, LONGEST_NAME).toLowerCase().replace(/[_\s]/g, '-');
}

/** The candidate that `name` is another word for, a slip for, or else the beginning of. */
export function nearestName(name: string, candidates: readonly string[]): string | undefined {
  if (candidates.length === 0) return undefined;
  const written = plain(name);
  const synonym = synonyms.get(written)?.find((word) => candidates.includes(word));
  if (synonym) return synonym;

  const spellings = candidates.map(plain);
  const nearest = closest(written, spellings);
  // Two swapped letters count as two edits.
  const mostEdits = written.length <= 3 ? Math.min(1, written.length - 1) : written.length <= 8 ? 2 : 3;
  if (distance(written, nearest) <= mostEdits) return candidates[spellings.indexOf(nearest)];
  return written.length < 3
    ? undefined
    : candidates[spellings.findIndex((spelling) => spelling.startsWith(written))];
}
