import { quote } from '../wording/general.js';
import { describeQuery } from './describe-query.js';
import type { FixRule } from './fix-rule.js';
import { set } from './remedy.js';

export const missingSubject: FixRule = ({ place }, { written, queries }) => {
  const query = written.queries.find((each) => each.at('subject') === place);
  if (!query || place.raw) return [];
  const traced = queries.find((each) => each.place === query);
  const subject = describeQuery(traced?.definition ?? { from: query.at('from').name ?? 'its source' });
  return [{ title: `Add the subject ${quote(subject)}`, changes: [set(place, subject)] }];
};
