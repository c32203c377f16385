import { isUnknown } from '../cell.js';
import { shorten } from '../charts/layout/shorten.js';
import type { Cell } from '../drawing.js';
import { beside, type Block, boxed, line } from './blocks.js';
import { element } from './markup.js';
import type { Palette } from './palette.js';
import { coverageText, stillText } from './still.js';

export const CELL_SIZE = 12;
const PILL_PADDING = 8;

interface CellOptions {
  /** Longer text is shortened. */
  readonly width?: number;
  readonly isBold?: boolean;
  readonly anchor?: 'end';
}

export function cellBlock(
  cell: Cell,
  palette: Palette,
  { width = Infinity, isBold, anchor }: CellOptions = {},
): Block {
  const whole = stillText(cell).replace(/\s+/g, ' ');
  const isPill = !isUnknown(cell) && (cell.tone !== undefined || cell.look === 'label');
  const text = shorten(whole, (width - (isPill ? 2 * PILL_PADDING : 0)) / (isBold ? 1.05 : 1));
  const color = isPill
    ? palette.tones[cell.tone ?? 'neutral']
    : isUnknown(cell)
      ? palette.muted
      : palette.text;
  const label = line(text, { size: CELL_SIZE, color, isBold }, isPill ? 'middle' : anchor);
  const value = isPill ? boxed(label, [PILL_PADDING, 1], color, 10) : label;
  const coverage = coverageText(cell);
  // It goes before the figure, so that the digits of a column stay in line.
  const block = coverage
    ? beside([line(`(${coverage})`, { size: 10, color: palette.muted }, anchor), value], 4)
    : value;

  const hint = text === whole ? cell.hint : whole;
  const content = [hint && element('title', {}, hint), block.content];
  const href = cell.link?.href.startsWith('#') ? undefined : cell.link?.href;
  return { ...block, content: href ? element('a', { href }, content) : element('g', {}, content) };
}
