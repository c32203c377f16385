import { CacheReader } from '../gh-aw/cache-reader.js';
import { BadValue, locate } from '../reading/fields.js';
import { readLines } from '../reading/read-lines.js';
import type { Adapter } from './adapter.js';

const ENTRY_START = /^\s*\{\s*"(schema_version|kind|lifecycle|run|request|payload|rate_limit|safe_output)"/;
/** With sorted keys, the version of a long line lies beyond the head. */
const ENTRY_MARK = /"schema_version"|"kind"\s*:\s*"(run|workflow_runs)"/;

export const cachedJsonl: Adapter = {
  format: 'gh-aw-cached-jsonl',
  description: 'a cache written by "gh aw logs --cached-jsonl"',

  // Any line will do, so that a bad first line is reported as such.
  recognizes: (head) => head.split('\n').some((line) => ENTRY_START.test(line) && ENTRY_MARK.test(line)),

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
