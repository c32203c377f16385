import { isKnown, leaveOutBlanks } from '../fixes/leave-out-blanks.js';
import { remove, type Remedy, set } from '../fixes/remedy.js';
import { declare, feedsAnother, freeQueryName } from '../fixes/restructuring.js';
import { sourcesOf } from '../page-views.js';
import type { TracedQuery } from '../trace/query.js';
import type { Written } from '../trace/subject.js';
import type { Trace } from '../trace/trace.js';
import { quote } from '../wording/general.js';
import type { AdviceRule } from './advice-rule.js';

/** A blank sorts above every value, so a "top 10" can be ten rows that nobody measured. */
export const blanksFirst: AdviceRule = {
  code: 'ADVICE-BLANKS-FIRST',
  find: ({ queries, written }) =>
    queries.flatMap((query) => {
      const { limit = Infinity, 'order-by': [{ field = '', direction = 'asc' } = {}] = [] } =
        query.definition;
      const trace = query.uncut.fields.get(field);
      if (direction !== 'desc' || !trace?.gaps.size || query.uncut.most <= limit) return [];
      return {
        place: query.place.descend(['order-by', 0, 'field']),
        message: `${quote(field)} can be unknown, and unknown values come first in a descending order, where they use up the limit. Filter them out first.`,
        remedies(): Remedy[] {
          const inPlace = leaveOutBlanks(query, trace);
          return inPlace.length > 0 ? inPlace : rankInNewQuery(query, field, trace, written);
        },
      };
    }),
};

/** A filter runs before what a query works out, so the order and the limit move to a query of their own. */
function rankInNewQuery(query: TracedQuery, field: string, trace: Trace, written: Written): Remedy[] {
  const { place, definition } = query;
  if (!written.dashboard || feedsAnother(place, written) || definition.facet) return [];
  const { name: from, 'order-by': order, limit } = definition;
  const name = freeQueryName(`${from}-known`, written);
  const readings = written.views.flatMap(sourcesOf).filter(({ text }) => text === from);
  const changes = [
    ...remove(place.child('order-by')),
    ...remove(place.child('limit')),
    declare(
      [{ name, from, filter: { predicates: [isKnown(field, trace)] }, 'order-by': order, limit }],
      written,
    ),
    ...readings.map((source) => set(source, name)),
  ];
  return [{ title: `Leave out the rows whose ${quote(field)} is unknown`, changes }];
}
