import { MAX_PROBLEMS } from '../../limits.js';
import type { WrittenDashboard } from '../../schema/written.js';
import { ownViewsOf } from '../page-views.js';
import type { Part } from '../part.js';
import type { Finding, Report } from '../report.js';
import type { AdviceRule, Subject } from './advice-rule.js';
import { unavailableSource } from './unavailable-source.js';
import { unorderedLimit } from './unordered-limit.js';

export const adviceRules: readonly AdviceRule[] = [unavailableSource, unorderedLimit];

/** The warnings for a subject, leaving out places that have an error. */
export function advise(subject: Subject, errors: Report): Finding[] {
  return adviceRules
    .flatMap((rule) =>
      rule.find(subject).map((advice): Finding => ({ ...advice, kind: 'invalid', code: rule.code })),
    )
    .filter(({ place }) => errors.admits(place))
    .slice(0, MAX_PROBLEMS);
}

export function adviseOnDashboard(dashboard: Part<WrittenDashboard>, errors: Report): Finding[] {
  const views = [...dashboard.at('views').items, ...dashboard.at('pages').items.flatMap(ownViewsOf)];
  return advise({ queries: dashboard.at('queries').items, views }, errors);
}
