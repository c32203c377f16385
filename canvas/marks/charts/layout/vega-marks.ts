/** Plain Vega marks, placed in pixels. Text reaches them as data, never as part of an expression. */
import type { GroupMark, Mark } from 'vega';
import type { Plot, Size } from '../chart.js';
import { BOLD, type Look } from '../style/looks.js';

export interface Text {
  text: string;
  x: number;
  /** Of the middle of the line. */
  y: number;
  color: string;
  align?: 'left' | 'center' | 'right';
  isBold?: boolean;
  fontSize?: number;
  tooltip?: string;
}

export function textMark({ text, x, y, color, align = 'left', isBold, fontSize, tooltip }: Text): Mark {
  return {
    type: 'text',
    encode: {
      enter: {
        text: { value: text },
        x: { value: x },
        y: { value: y },
        fill: { value: color },
        align: { value: align },
        baseline: { value: 'middle' },
        ...(isBold && { fontWeight: { value: BOLD } }),
        ...(fontSize && { fontSize: { value: fontSize } }),
        ...(tooltip && tooltip !== text && { tooltip: { value: tooltip } }),
      },
    },
  };
}

export function moved(marks: Mark[], x: number, y: number): GroupMark {
  return { type: 'group', marks, encode: { enter: { x: { value: x }, y: { value: y } } } };
}

/** Stands in for a panel that has rows, but nothing to draw of them. */
export function messagePlot(text: string, { width }: Size, look: Look): Plot {
  const height = 64;
  return {
    marks: [textMark({ text, x: width / 2, y: height / 2, color: look.mutedText, align: 'center' })],
    height,
  };
}
