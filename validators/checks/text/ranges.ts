import { LineCounter } from 'yaml';
import type { Position, Range } from '../../problem.js';
import type { Span } from './parse-text.js';

/** Turns spans of `text` into ranges. `skipped` characters before it count in offsets, but not in columns. */
export function rangeFinder(text: string, skipped: number): (span: Span) => Range {
  const lines = new LineCounter();
  lines.addNewLine(0);
  for (const { index } of text.matchAll(/\n/g)) lines.addNewLine(index + 1);

  function positionOf(offset: number): Position {
    const { line, col } = lines.linePos(offset);
    return { line, column: col, offset: offset + skipped };
  }
  return ([start, end]) => ({ start: positionOf(start), end: positionOf(end) });
}
