import { CacheReader } from '../gh-aw/cache-reader.js';
import { BadValue, locate } from '../reading/fields.js';
import { readLines } from '../reading/read-lines.js';
import type { Adapter } from './adapter.js';

const RUN_KIND = /"kind"\s*:\s*"(run|workflow_runs)"/;

export const cachedJsonl: Adapter = {
  format: 'gh-aw-cached-jsonl',
  description: 'a cache written by "gh aw logs --cached-jsonl"',

  recognizes(head) {
    // Any line will do, so that a bad first line is reported as such. With sorted keys, the version of
    // a long line lies beyond the head.
    return head
      .split('\n')
      .some(
        (line) =>
          /^\s*\{/.test(line) &&
          (RUN_KIND.test(line) || (line.includes('"schema_version"') && line.includes('"kind"'))),
      );
  },

  async *read(path) {
    const reader = new CacheReader();
    for await (const { text, number } of readLines(path)) {
      try {
        yield* reader.read(parseLine(text));
      } catch (error) {
        throw locate(error, `${path} line ${number}`);
      }
    }
    yield* reader.finish();
  },
};

function parseLine(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new BadValue(
      'it is cut off or is not JSON; mend or remove that line and try again',
      'SOURCE_CORRUPT',
    );
  }
}
