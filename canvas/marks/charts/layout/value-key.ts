import type { Plot } from '../chart.js';
import type { Look } from '../style/looks.js';
import { swatchMark } from './legend.js';
import { shortenAll } from './shorten.js';
import { widestText } from './text-width.js';
import { moved, textMark } from './vega-marks.js';

const ROW_HEIGHT = 20;
const NAME_X = 18;
const COLUMN_GAP = 12;
const MOST_ROWS = 15;

export interface KeyRow {
  name: string;
  label: string;
  color: string;
  isHollow: boolean;
  value: string;
  share: string;
}

/** A legend that is also a table: each name with its value and its share. */
export function drawValueKey(
  rows: readonly KeyRow[],
  mostWidth: number,
  look: Look,
): Plot & { width: number } {
  const shown = rows.length > MOST_ROWS + 1 ? rows.slice(0, MOST_ROWS) : rows;
  const valueWidth = COLUMN_GAP + widestText(shown.map(({ value }) => value));
  const shareWidth = COLUMN_GAP + widestText(shown.map(({ share }) => share));
  const names = shortenAll(
    shown.map(({ name }) => name),
    mostWidth - NAME_X - valueWidth - shareWidth,
  );
  const width = NAME_X + widestText(names) + valueWidth + shareWidth;
  const lines = shown.map(({ label, color, isHollow, value, share }, index) => [
    swatchMark({ shape: 'circle', color, isHollow }),
    textMark({ text: names[index]!, tooltip: label, x: NAME_X, y: 0, color: look.text }),
    textMark({ text: value, x: width - shareWidth, y: 0, align: 'right', color: look.text }),
    textMark({ text: share, x: width, y: 0, align: 'right', color: look.mutedText }),
  ]);
  if (shown !== rows) {
    lines.push([
      textMark({ text: `and ${rows.length - shown.length} more`, x: NAME_X, y: 0, color: look.mutedText }),
    ]);
  }
  return {
    marks: lines.map((marks, index) => moved(marks, 0, (index + 0.5) * ROW_HEIGHT)),
    width,
    height: lines.length * ROW_HEIGHT,
  };
}
