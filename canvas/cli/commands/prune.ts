import type { Command } from 'commander';
import type { PruneReport } from '../../../bridge/evidence/ingest/prune.js';
import { resolveWorkspace, type WorkspaceOptions } from '../../../bridge/workspace/workspace.js';
import { countOf } from '../../marks/format/count.js';
import { parseDate } from '../parse-date.js';

interface PruneOptions extends WorkspaceOptions {
  before: number;
  dryRun?: boolean;
  json?: boolean;
}

export function addPruneCommand(program: Command): void {
  program
    .command('prune')
    .description('drop old runs, with their detail, from a snapshot of your own')
    .requiredOption(
      '--before <date>',
      'drop runs that started before this, such as 2026-03-01 (UTC) or 90d',
      (text) => parseDate(text),
    )
    .option('--dry-run', 'say what would be dropped, and change nothing')
    .option('--json', 'print the report as JSON')
    .action(async (_options: unknown, command: Command) => {
      const options = command.optsWithGlobals<PruneOptions>();
      const { pruneSnapshot } = await import('../../operations/prune.js');
      const report = await pruneSnapshot({ ...options, workspace: resolveWorkspace(options) });
      const before = new Date(options.before).toISOString().replace('.000Z', 'Z');
      const text = options.json ? JSON.stringify({ before, ...report }) : summarize(report, before, options);
      process.stdout.write(`${text}\n`);
    });
}

function summarize(
  { droppedRuns, keptRuns, undatedRuns }: PruneReport,
  before: string,
  { dryRun }: PruneOptions,
): string {
  const undated = undatedRuns > 0 ? `, ${undatedRuns} of them with no date` : '';
  return `${dryRun ? 'Would drop' : 'Dropped'} ${countOf(droppedRuns, 'run')} that started before ${before}, leaving ${countOf(keptRuns, 'run')}${undated}.`;
}
