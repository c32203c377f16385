import { BOUND_SIGNS } from '../../format/value.js';
import { SLANTED_SPACING } from '../axes/category-axis.js';
import type { Chart, ChartContext } from '../chart.js';
import { distinct, readCategory } from '../data/categories.js';
import { isTemporal } from '../data/places.js';
import { pixelsPerUnit } from '../layout/frame.js';
import { textWidth } from '../layout/text-width.js';
import type { Layer } from '../layout/vega-lite.js';
import { type Box, type Stack, stacker, type StackLabel, stackLayers, stackReach } from '../traces/stacks.js';
import { traceChart } from '../traces/trace-chart.js';
import type { Trace, TraceChannels, TraceFrame } from '../traces/trace.js';
import { channelsOf } from './channels.js';
import { horizontalBar } from './horizontal-bar.js';

const WIDEST_BAR = 64;
const THINNEST_BAR = 1.5;
const FILLED_SHARE = 0.76;
/** About what the value axis and slanted labels take from the width. */
const AXIS_ALLOWANCE = 80;

export function bar(context: ChartContext): Chart {
  const channels = channelsOf(context.view);
  if (!isCrowded(context)) return traceChart([barTrace(channels, context)], context);
  const chart = horizontalBar(context);
  return { ...chart, notes: [...chart.notes, 'The bars lie on their side, so that each keeps its label.'] };
}

export function barTrace(channels: TraceChannels, context: ChartContext): Trace {
  const stack = stacker(channels.y, context);
  return {
    ...channels,
    shape: 'square',
    showsUnknown: true,
    reach: (points) => stackReach(stack(points)),
    draw: (points, frame) => drawBars(stack(points), frame, context),
  };
}

function isCrowded(context: ChartContext): boolean {
  const { x } = channelsOf(context.view);
  const room = (context.panelWidth - AXIS_ALLOWANCE) / SLANTED_SPACING;
  const panels = context.data.panels ?? [context.data];
  return (
    !isTemporal(x) &&
    panels.some(({ rows }) => distinct(rows.map((row) => readCategory(row, x, context))).length > room)
  );
}

function drawBars(stacks: readonly Stack[], frame: TraceFrame, { look }: ChartContext): Layer[] {
  const pixels = pixelsPerUnit(frame, 'x');
  const mostLanes = stacks.reduce((most, { lanes }) => Math.max(most, lanes), 1);
  const spacing = frame.x.step * pixels;
  const thickness = Math.max(THINNEST_BAR, Math.min(WIDEST_BAR, (spacing * FILLED_SHARE) / mostLanes));
  const centerOf = ({ first, lane, lanes }: Stack): number =>
    frame.x.position(first.place) + ((lane - (lanes - 1) / 2) * thickness) / pixels;
  const boxOf = (stack: Stack, from: number, to: number): Box => ({
    x: centerOf(stack) - thickness / 2 / pixels,
    x2: centerOf(stack) + thickness / 2 / pixels,
    y: frame.level(from),
    y2: frame.level(to),
  });

  const room = mostLanes > 1 ? thickness : spacing;
  const fits = (text: string): boolean => textWidth(text, 11) <= room - 4;
  const showsValues =
    !frame.isShared && stacks.every(({ total }) => total.value === null || fits(total.text));
  const labels = stacks.map((stack): StackLabel => {
    const { value, text, caveat } = stack.total;
    const above = {
      stack,
      x: centerOf(stack),
      y: frame.level(stack.top),
      align: 'center',
      baseline: 'bottom',
      dy: -3,
    } as const;
    if (value !== null) {
      const sign = caveat && caveat.kind !== 'not-collected' ? BOUND_SIGNS[caveat.kind] : '';
      return { ...above, text: showsValues ? text : sign };
    }
    if (fits(text)) return { ...above, text };
    return room < 10
      ? { ...above, text: '?' }
      : { ...above, text, angle: -90, align: 'left', baseline: 'middle', dx: 4, dy: 0 };
  });
  return stackLayers(
    stacks,
    boxOf,
    labels.filter(({ text }) => text),
    look,
  );
}
