import { IngestionError } from '../ingestion-error.js';
import { readText } from './read-text.js';

const MAX_LINE_MIB = 64;

/** The lines of a file that are not blank, each with its number from 1. */
export async function* readLines(path: string): AsyncIterable<{ text: string; number: number }> {
  // `readline` would also end a line at U+2028, which JSON allows inside a string.
  let number = 0;
  let unfinished = '';
  for await (const chunk of readText(path)) {
    const lines = chunk.split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop()!;
    for (const text of lines) {
      number++;
      if (text.trim()) yield { text, number };
    }
    if (unfinished.length > MAX_LINE_MIB * 2 ** 20) {
      throw new IngestionError(
        'SOURCE_CORRUPT',
        `${path} line ${number + 1} is longer than the limit of ${MAX_LINE_MIB} MiB; remove that line and try again.`,
      );
    }
  }
  if (unfinished.trim()) yield { text: unfinished, number: number + 1 };
}
