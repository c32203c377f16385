/** A view judges a field by its output name alone, whatever the query put under that name. */

function names(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

/** The fields that a time window tests: the first of them that holds text decides. */
export const windowFields: readonly string[] = ['observed-at', 'started-at', 'ended-at'];

/** Names that take a `time-unit`. */
export const temporalNames = names(`
  date observed-at started-at ended-at published-at activity-hour window-start window-end maturity-at
  reset-at first-seen-at last-seen-at waiting-since evidence-cutoff requested-evidence-at
  projected-exhaustion-at evidence-horizon-start evidence-horizon-end requested-horizon-start
  requested-horizon-end last-successful-collection-at delivered-at delivery-observed-at adoption-at
  adoption-observed-at reversed-at survival-observed-at`);

/** Names that a view may `sum`. */
export const additiveNames = names(`
  aic input-tokens output-tokens cache-read-tokens cache-write-tokens reasoning-tokens request-count
  hit-count response-bytes total-response-bytes tool-calls failed-calls security-count safe-output-count`);

/** Measures that a view may only show as they are, or by `mean`, `min` or `max`. */
export const nonAdditiveNames = names(`
  value operational-value operational-grader limit used remaining remaining-percent minutes-to-reset
  consumed-since-previous burn-rate-per-minute projected-remaining-at-reset runway-ratio operation-consumed
  cadence-days eligible-count rollup-numerator rollup-denominator max-response-bytes port policy-rule-order
  baseline-request-count request-volume-change evidence-coverage-percent review-priority`);

/** Links to GitHub or another site. */
export const linkNames = names(`
  organization-link repository-link workflow-link run-link issue-link pull-request-link evidence-link
  external-link`);

/** Links to a page of the dashboard. */
export const dashboardLinkNames = names(`
  campaign-dashboard-link repository-dashboard-link workflow-dashboard-link command-dashboard-link
  routing-dashboard-link value-dashboard-link`);

export function typeByName(name: string): 'timestamp' | 'link' | 'number' | 'unknown' {
  if (temporalNames.has(name)) return 'timestamp';
  if (linkNames.has(name)) return 'link';
  return additiveNames.has(name) || nonAdditiveNames.has(name) ? 'number' : 'unknown';
}
