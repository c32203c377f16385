/** Scope, time and filters: the three ways in which a dashboard or a view narrows its rows. */
import * as z from 'zod';
import { listOf, mapping, optional, text, timestamp } from './building-blocks.js';
import { coded, codes } from './error-codes.js';

const value = coded(text, codes.reference);
const values = coded(listOf(value), codes.reference);

export const scope = coded(
  mapping({
    organizations: optional(values, 'Keeps rows of these organizations.'),
    repositories: optional(values, 'Keeps rows of these repositories, named without their owner.'),
    workflows: optional(values, 'Keeps rows of these workflows, named by path.'),
  }),
  codes.reference,
);

const range = text.regex(
  /^(?:all|[1-9][0-9]*[hdw])$/,
  '"all", or hours, days or weeks such as "12h", "7d" or "4w"',
);

export const timeWindow = coded(
  mapping({
    range: optional(
      coded(range, codes.reference),
      'How far back from the newest evidence: 12h, 7d, 4w or all.',
    ),
    start: optional(coded(timestamp, codes.reference), 'The first instant included. Not with range.'),
    end: optional(coded(timestamp, codes.reference), 'The first instant left out. Not with range.'),
  }),
  codes.reference,
);

const runStatuses = ['queued', 'in-progress', 'completed'];
const runConclusions = [
  'success',
  'failure',
  'cancelled',
  'timed-out',
  'action-required',
  'neutral',
  'skipped',
  'stale',
  'startup-failure',
  'unknown',
];

/** The dimensions whose values a view must take from a list. `defaults` may give them any text. */
const closedDimensions = new Map([
  ['run-conclusion', runConclusions],
  ['run-status', [...runStatuses, 'unknown']],
  ['status', [...runStatuses, ...runConclusions, 'pass', 'fail', 'error', 'unavailable']],
  ['rollout-mode', ['review', 'live', 'unknown']],
  ['workflow-role', ['orchestrator', 'worker', 'standalone']],
  ['workflow-active', ['true', 'false', 'unknown']],
  ['outcome-state', ['accepted', 'rejected', 'ignored', 'pending', 'lifecycle', 'lifecycle-close']],
  ['eval-result', ['YES', 'NO', 'UNKNOWN']],
  ['finding-status', ['open', 'resolved', 'dismissed', 'unknown']],
  ['finding-severity', ['critical', 'high', 'medium', 'low', 'informational', 'unknown']],
  ['detection-state', ['clean', 'threat', 'degraded', 'tooling-failure', 'skipped', 'unknown']],
]);

const openDimensions = `
  organization repository workflow campaign experiment variant engine requested-model resolved-model job
  job-status outcome-category admission-status check-status lifecycle-state operational-grader-definition
  operational-value-definition security-feature security-analysis security-status decision drift-state
  review-state protocol policy-rule-id firewall-enabled evidence-state resource credential operation phase
  risk-status is-unhealthy is-current has-history attribution-status
`
  .trim()
  .split(/\s+/);

type Filters = z.ZodType<Partial<Record<string, string | string[]>>>;

function filtersOf(valueOf: (dimension: string) => z.ZodType<string>): Filters {
  const keys = [...openDimensions, ...closedDimensions.keys()].map((dimension) => {
    const one = valueOf(dimension);
    const oneOrMore = coded(z.union([one, coded(listOf(one), codes.reference)]), codes.reference);
    return [
      dimension,
      optional(oneOrMore, `Keeps rows whose ${dimension} is this value, or one of these.`),
    ] as const;
  });
  return coded(mapping(Object.fromEntries(keys)), codes.reference);
}

export const defaultFilters = filtersOf(() => value);

export const viewFilters = filtersOf((dimension) => {
  const words = closedDimensions.get(dimension);
  return words ? coded(z.enum(words), { malformed: codes.reference }) : value;
});
