import { z } from 'zod';
import type { Observation } from '../../model/observation.js';
import type { EvidenceRecord } from '../../model/records.js';
import type { RecordStore } from '../../storage/record-store.js';
import type { RepositoryOutcome, TimeRange } from './contract.js';

const ID_PREFIX = 'github-collection:';
const rangesSchema = z.array(z.object({ from: z.iso.datetime(), to: z.iso.datetime() }));

/** It has no `createdAt` or `observedAt`, which would pass the time of collection off as that of evidence. */
const coverageSchema = z.object({
  id: z.string(),
  kind: z.literal('github-collection'),
  formatVersion: z.literal(1),
  repository: z.string(),
  host: z.string(),
  /** The stretches of time, oldest first, that have every run's summary. */
  summaries: rangesSchema,
  /** Those in which every finished run's artifacts were looked at. Runs say what was wrong with theirs. */
  artifacts: rangesSchema,
  latest: z.object({
    window: rangesSchema.element,
    status: z.enum(['complete', 'partial', 'failed']),
    workflows: z.number().nullable(),
    gaps: z.array(z.object({ gap: z.string(), runs: z.number() })),
    problems: z.array(z.object({ reason: z.string(), message: z.string() })),
  }),
});

/** What all collections have covered of one repository, and how the latest went. Kept in `transactions`. */
export type RepositoryCoverage = z.infer<typeof coverageSchema>;

export function readCoverage(records: Pick<RecordStore, 'scan'>): RepositoryCoverage[] {
  return [...records.scan('transactions', ID_PREFIX)].flatMap(
    (record) => coverageSchema.safeParse(record).data ?? [],
  );
}

/** Adds an outcome to what was covered before. If its evidence is dropped, clear its `covers` first. */
export function observeCoverage(outcome: RepositoryOutcome, earlier?: RepositoryCoverage): Observation {
  const { repository, host, window, covers, status, workflows, gaps, problems } = outcome;
  const extended = (part: keyof typeof covers): TimeRange[] =>
    union([...(earlier?.[part] ?? []), ...(covers[part] ? [window] : [])]);
  const record: RepositoryCoverage & EvidenceRecord = {
    id: ID_PREFIX + repository.toLowerCase(),
    kind: 'github-collection',
    formatVersion: 1,
    repository,
    host: earlier?.summaries.length ? earlier.host : host,
    summaries: extended('summaries'),
    artifacts: extended('artifacts'),
    latest: { window, status, workflows, gaps, problems },
  };
  return { kind: 'record', store: 'transactions', record };
}

function union(ranges: TimeRange[]): TimeRange[] {
  const merged: TimeRange[] = [];
  for (const range of ranges.toSorted((a, b) => Date.parse(a.from) - Date.parse(b.from))) {
    const last = merged.at(-1);
    if (!last || Date.parse(range.from) > Date.parse(last.to)) merged.push({ ...range });
    else if (Date.parse(range.to) > Date.parse(last.to)) last.to = range.to;
  }
  return merged;
}
