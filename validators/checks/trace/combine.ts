/** The clauses that bring rows together. */
import type { Place } from '../part.js';
import { type Gap, newTrace, type Rows, type Trace, traceAt } from './trace.js';

export function unite([first, ...others]: readonly [Rows, ...Rows[]]): Rows {
  if (others.length === 0) return first;
  const branches = [first, ...others];
  const names = new Set(branches.flatMap(({ fields }) => [...fields.keys()]));
  const either = (name: string): Trace => {
    const traces = branches.flatMap(({ fields }) => fields.get(name) ?? []);
    const mayBeBlank = traces.length < branches.length || traces.some(({ gaps }) => gaps.size > 0);
    const copies = traces.every((trace) => trace.copies.length > 0)
      ? [...new Set(traces.flatMap((trace) => trace.copies))]
      : [];
    const isTime = traces.every((trace) => trace.isTime);
    const isLink = traces.some((trace) => trace.isLink);
    return newTrace({ copies, isTime, isLink, gaps: new Set(mayBeBlank ? [Symbol()] : []) }, traces);
  };
  return {
    tables: [...new Set(branches.flatMap(({ tables }) => tables))],
    fields: new Map([...names].map((name) => [name, either(name)])),
    conditions: [...new Set(branches.flatMap(({ conditions }) => conditions))],
    isOrdered: false,
    most: branches.reduce((sum, { most }) => sum + most, 0),
    timed: branches.find(({ timed }) => timed)?.timed,
  };
}

export function join(left: Rows, right: Rows, clause: Place): Rows {
  const type = clause.child('type').text;
  const unmatched = type === 'left' ? Symbol() : undefined;
  // Both sides may stem from one table, and a filter on one says nothing of the other.
  const ownGaps = new Map<Gap, Gap>();
  const own = (gap: Gap): Gap => ownGaps.get(gap) ?? ownGaps.set(gap, Symbol()).get(gap)!;

  const fields = new Map(left.fields);
  for (const imported of clause.child('fields').items) {
    const trace = traceAt(right, imported.child('field'));
    const gaps = new Set([...[...trace.gaps].map(own), ...(unmatched ? [unmatched] : [])]);
    const zero = trace.zero && own(trace.zero);
    fields.set(imported.child('as').text!, { ...trace, identity: Symbol(), gaps, zero, unmatched });
  }
  return type === 'inner-many' ? { ...left, fields, keys: undefined, most: Infinity } : { ...left, fields };
}
