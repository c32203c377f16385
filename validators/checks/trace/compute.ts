import { computeFunctions } from '../../../engine/functions/index.js';
import type { Place } from '../part.js';
import { type Gap, newTrace, type Rows, type Test, type Trace, traceAt } from './trace.js';

export function compute(before: Rows, computations: readonly Place[]): { rows: Rows; tests: Test[] } {
  const fields = new Map(before.fields);
  const rows = { ...before, fields };
  const tests: Test[] = [];
  for (const place of computations) {
    const name = place.child('function').text!;
    const args = place.child('args').items;
    const traces = args.map((argument) => traceOfArgument(argument, rows));
    if (name === 'equals-any' && traces[0]) {
      const operands = args.map((argument) => argument.child('value')).filter(({ isWritten }) => isWritten);
      tests.push({ place, kind: 'equals-any', trace: traces[0], operands, rows });
    }
    fields.set(place.child('as').text!, traceOfResult(name, traces, args));
  }
  return { rows, tests };
}

function traceOfArgument(argument: Place, rows: Rows): Trace {
  if (argument.child('field').isWritten) return traceAt(rows, argument.child('field'));
  const value = argument.child('value').raw;
  return newTrace({
    gaps: new Set(value === null ? [Symbol()] : []),
    zero: value === 0 ? Symbol() : undefined,
  });
}

function traceOfResult(name: string, traces: readonly Trace[], args: readonly Place[]): Trace {
  const [first = newTrace()] = traces;
  if (name === 'literal') return first;
  const bucket = name === 'date-bucket' ? args[1]?.child('value').text : undefined;
  const { keepsTime, returns } = computeFunctions.get(name) ?? {};
  return newTrace(
    {
      gaps: new Set(gapsOf(name, traces)),
      isTime: keepsTime && first.isTime,
      isLink: returns === 'link' || (returns === 'argument' && traces.some(({ isLink }) => isLink)),
      bucket: name === 'date-day' ? 'day' : bucket,
    },
    traces,
  );
}

function gapsOf(name: string, traces: readonly Trace[]): Gap[] {
  const mayBeBlank = ({ gaps }: Trace): boolean => gaps.size > 0;
  if (name === 'coalesce') return traces.every(mayBeBlank) ? [Symbol()] : [];
  if (name === 'if') return traces.slice(1).some(mayBeBlank) ? [Symbol()] : [];
  if (name === 'equals-any' || computeFunctions.get(name)?.takes === 'text') return [];
  const byZero = name === 'quotient' ? traces[1]?.zero : undefined;
  return [...traces.flatMap(({ gaps }) => [...gaps]), ...(byZero ? [byZero] : [])];
}
