import { type Command, InvalidArgumentError } from 'commander';
import { AGE_UNITS } from '../../engine/values/time.js';
import { rangePattern, repositoryPattern } from '../operations/scope-patterns.js';

/** The flags by which `query` and `render` narrow and judge their data. */
export function addDataOptions(command: Command): Command {
  return command
    .option('--range <range>', 'the window up to the newest evidence, such as 24h, 7d, 4w or all', parseRange)
    .option(
      '--repo <owner/name>',
      'only this repository; repeat it, or use commas, for more',
      addRepositories,
    )
    .option('--all-rows', 'lift the limits of the views and of the queries that they read')
    .option(
      '--max-age <age>',
      'fail if the newest evidence is older than this, such as 90m, 12h or 2d',
      parseAge,
    );
}

function parseRange(text: string): string {
  if (rangePattern.test(text)) return text;
  throw new InvalidArgumentError('A range is all, or a count of hours, days or weeks such as 24h, 7d or 4w.');
}

function addRepositories(text: string, earlier: string[] = []): string[] {
  const names = text.split(',').map((name) => name.trim());
  if (names.every((name) => repositoryPattern.test(name))) return [...earlier, ...names];
  throw new InvalidArgumentError('A repository is owner/name, or its name alone.');
}

/** In milliseconds. */
function parseAge(text: string): number {
  if (/^[1-9]\d*[mhdw]$/.test(text)) return Number(text.slice(0, -1)) * AGE_UNITS[text.slice(-1)]!;
  throw new InvalidArgumentError(
    'An age is a count of minutes, hours, days or weeks such as 90m, 12h or 2d.',
  );
}
