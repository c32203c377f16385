import type { RunOutcome } from '../../bridge/evidence/ingest/run-writer.js';
import { countOf, countOfRepositories, formatCount } from '../marks/format/count.js';
import type { ImportReport } from './import-evidence.js';

const outcomeLabels: [RunOutcome, string][] = [
  ['added', 'Added'],
  ['replaced', 'Replaced by a later attempt'],
  ['updated', 'Updated'],
  ['unchanged', 'Already stored'],
  ['superseded', 'Skipped, as a later attempt is stored'],
];

const MAX_SKIPPED_LINES = 20;

/** An import's report in plain words. */
export function summarizeImport(report: ImportReport): string {
  const { runs, workflows, repositories, gaps } = report.coverage;
  const files = countOf(report.files, 'file');
  const lines = [
    report.changed
      ? `Imported ${files} into ${report.snapshot}.`
      : `Nothing new in ${files}, so nothing was written.`,
    ...(report.replacedDemo ? ['  Replaced the demo data.'] : []),
    ...outcomeLines(report.runs),
    ...skippedLines(report.skipped),
  ];
  if (runs > 0) {
    const places = countOfRepositories(repositories);
    lines.push(
      `The snapshot holds ${countOf(runs, 'run')} of ${countOf(workflows, 'workflow')} in ${places}.`,
    );
  }
  if (gaps.length > 0) {
    lines.push('', 'What this evidence cannot answer:');
    for (const gap of gaps) {
      lines.push(
        `  ${gap.question} Unknown for ${formatCount(gap.runs)} of ${countOf(runs, 'run')}: ${gap.reason}.`,
      );
    }
  }
  return `${lines.join('\n')}\n`;
}

export function outcomeLines(runs: ImportReport['runs']): string[] {
  return outcomeLabels
    .filter(([outcome]) => runs[outcome] > 0)
    .map(([outcome, label]) => `  ${label}: ${countOf(runs[outcome], 'run')}`);
}

function skippedLines(skipped: ImportReport['skipped']): string[] {
  const lines = skipped
    .slice(0, MAX_SKIPPED_LINES)
    .map(({ reason, count }) => `  Skipped: ${reason} (${count})`);
  const more = skipped.length - lines.length;
  return more > 0 ? [...lines, `  Skipped for ${countOf(more, 'more reason')}, which --json lists.`] : lines;
}
