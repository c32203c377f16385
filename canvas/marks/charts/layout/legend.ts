/** Vega's own legends sit in a rigid grid and cannot wrap, so ours flow like words above the plot. */
import type { Mark } from 'vega';
import type { Legend, LegendEntry, Plot } from '../chart.js';
import type { Look } from '../style/looks.js';
import { shorten, shortenAll } from './shorten.js';
import { textWidth } from './text-width.js';
import { moved, textMark } from './vega-marks.js';

const LINE_HEIGHT = 20;
const SWATCH_SIZE = 10;
const SWATCH_GAP = 6;
const ENTRY_GAP = 14;
const MOST_ENTRIES = 24;
const LONGEST_NAME = 260;

/** Marks that are centred on y = 0. */
interface Item {
  marks: Mark[];
  width: number;
  height: number;
}

const SPACER: Item = { marks: [], width: 6, height: 0 };

export function drawLegends(legends: readonly Legend[], width: number, look: Look): Plot {
  const lines = wrap(
    legends.map((legend) => itemsOf(legend, width, look)),
    width,
  );
  const marks: Mark[] = [];
  let y = 0;
  for (const line of lines) {
    const height = Math.max(...line.map((item) => item.height));
    let x = 0;
    for (const item of line) {
      marks.push(moved(item.marks, x, y + height / 2));
      x += item.width + ENTRY_GAP;
    }
    y += height;
  }
  return { marks, height: y };
}

/** The entry's symbol, starting at x = 0 and centred on y = 0. */
export function swatchMark({
  shape,
  color,
  isHollow,
  diameter = SWATCH_SIZE,
}: Omit<LegendEntry, 'name'>): Mark {
  const isLine = shape === 'line' || shape === 'dashes';
  return {
    type: 'symbol',
    aria: false,
    encode: {
      enter: {
        x: { value: diameter / 2 + 1 },
        shape: { value: isLine ? 'stroke' : shape },
        size: { value: (isLine ? diameter + 2 : diameter) ** 2 },
        ...(isLine || isHollow
          ? { stroke: { value: color }, strokeWidth: { value: shape === 'line' ? 2.5 : 1.5 } }
          : { fill: { value: color } }),
        ...(shape === 'dashes' && { strokeDash: { value: [3, 1.5] } }),
      },
    },
  };
}

function itemsOf({ title, entries }: Legend, width: number, look: Look): Item[] {
  if (entries.length === 0) return [];
  const shown = entries.slice(0, MOST_ENTRIES);
  const longest = entries.length > 6 ? Math.min(LONGEST_NAME, width / 2 - 32) : width - 40;
  const names = shortenAll(
    shown.map((entry) => entry.name),
    longest,
  );
  const hidden = entries.length - shown.length;
  return [
    ...(title ? [wordsItem(title, width, look)] : []),
    ...shown.map((entry, index) => entryItem(entry, names[index]!, look)),
    ...(hidden > 0 ? [wordsItem(`and ${hidden} more`, width, look)] : []),
  ];
}

function wordsItem(words: string, width: number, look: Look): Item {
  const text = shorten(words, width);
  return {
    marks: [textMark({ text, tooltip: words, x: 0, y: 0, color: look.mutedText })],
    width: textWidth(text) - SWATCH_GAP,
    height: LINE_HEIGHT,
  };
}

function entryItem(entry: LegendEntry, text: string, look: Look): Item {
  const diameter = entry.diameter ?? SWATCH_SIZE;
  const x = diameter + SWATCH_GAP;
  const name = textMark({ text, tooltip: entry.label ?? entry.name, x, y: 0, color: look.text });
  return {
    marks: [swatchMark(entry), name],
    width: x + textWidth(text),
    height: Math.max(LINE_HEIGHT, diameter + 4),
  };
}

/** A legend shares the line of the one before it only if all of it fits there. */
function wrap(legends: readonly Item[][], width: number): Item[][] {
  const widthOf = (items: readonly Item[]): number =>
    items.reduce((sum, item) => sum + item.width + ENTRY_GAP, 0);
  const lines: Item[][] = [];
  const fits = (items: readonly Item[]): boolean =>
    lines.length > 0 && widthOf([...lines.at(-1)!, ...items]) - ENTRY_GAP <= width;
  for (const items of legends.filter(({ length }) => length > 0)) {
    if (fits([SPACER, ...items])) lines.at(-1)!.push(SPACER);
    else lines.push([]);
    for (const item of items) {
      if (!fits([item])) lines.push([]);
      lines.at(-1)!.push(item);
    }
  }
  return lines.filter(({ length }) => length > 0);
}
