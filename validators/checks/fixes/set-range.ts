import type { Place } from '../part.js';
import { quote } from '../wording/general.js';
import { type Remedy, set } from './remedy.js';

/** Gives a query a range of its own, which replaces whatever window is around it. */
export function setRange(query: Place, days: number | 'all'): Remedy {
  const [time, name] = [query.child('time'), quote(query.child('name').text ?? 'query')];
  const range = days === 'all' ? days : `${days}d`;
  const period = days === 'all' ? 'all of history' : `only the last ${days === 1 ? 'day' : `${days} days`}`;
  const change = time.child('range').isWritten ? set(time.child('range'), range) : set(time, { range });
  return { title: `Have ${name} read ${period}`, changes: [change] };
}
