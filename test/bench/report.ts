import Table from 'cli-table3';

export interface Target {
  measure: string;
  result: string;
  /** A row without a goal is there for information. */
  goal?: string;
  isMet?: boolean;
}

export const formatRatio = (ratio: number) => `${ratio.toFixed(ratio < 10 ? 2 : 1)}×`;
export const formatTime = (milliseconds: number) => `${milliseconds.toFixed(milliseconds < 100 ? 1 : 0)} ms`;

/** A row for a time that may be at most `limit` times another. */
export function timeAgainst(measure: string, time: number, reference: number, limit?: number): Target {
  const result = `${formatRatio(time / reference)} (${formatTime(time)} against ${formatTime(reference)})`;
  return { measure, result, ...(limit && { goal: `≤ ${limit}×`, isMet: time <= limit * reference }) };
}

export function printTable(title: string, head: string[], rows: string[][]) {
  const table = new Table({ head, style: { head: [], border: [], compact: true } });
  table.push(...rows);
  console.log(`\n${title}\n${table}`);
}

export function printTargets(title: string, targets: Target[]) {
  if (targets.length === 0) return;
  const rows = targets.map(({ measure, result, goal, isMet }) =>
    goal ? [measure, result, goal, isMet ? 'met' : 'MISSED'] : [measure, result, '', ''],
  );
  printTable(title, ['Measure', 'Result', 'Target', ''], rows);
}
