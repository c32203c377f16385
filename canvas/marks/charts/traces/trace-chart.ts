import type { ViewRow } from '../../../../validators/plan/view-data.js';
import type { PlaceAxis } from '../axes/axis.js';
import { categoryAxis } from '../axes/category-axis.js';
import { axisTitle } from '../axes/tick-format.js';
import { timeAxis } from '../axes/time-axis.js';
import type { Chart, ChartContext, Plot, Size } from '../chart.js';
import { knownValues } from '../data/amounts.js';
import { groupBy } from '../data/categories.js';
import { type PointReader, pointReaders } from '../data/point-readers.js';
import { drawFrame } from '../layout/frame.js';
import { drawLegends } from '../layout/legend.js';
import { messagePlot } from '../layout/vega-marks.js';
import type { Trace } from './trace.js';
import { independentScales, sharedScale } from './y-scales.js';

/** Room for the label of the tallest bar. */
const TOP_MARGIN = 18;
const LEAST_INSET = 8;

/** A chart of one or more traces, the later painted over the earlier. */
export function traceChart(traces: readonly Trace[], context: ChartContext): Chart {
  const { readers, legends } = pointReaders(traces, context);
  const { places, measure } = readers[0]!;
  const points = readers.map((reader) => reader.read(context.data.rows));
  const keys = traces.flatMap((trace, index) => trace.legends?.(points[index]!) ?? []);
  const notes = traces.flatMap((trace, index) => trace.notes?.(points[index]!) ?? []);
  const isOneMeasure = readers.every((reader) => reader.measure.title === measure.title);
  return {
    legends: [
      // The key of independent scales names the measures itself.
      ...legends.filter((legend) => legend.title || !hasIndependentScales(context)),
      ...groupBy(keys, (key) => JSON.stringify(key)).map(([key]) => key),
    ],
    notes: [...new Set([...places.notes, ...notes])],
    yTitle: hasIndependentScales(context)
      ? undefined
      : isOneMeasure
        ? axisTitle(measure)
        : measure.unit?.name,
    xTitle: places.title,
    plot: (rows, size) => plotTraces(traces, readers, rows, size, context),
  };
}

function plotTraces(
  traces: readonly Trace[],
  readers: readonly PointReader[],
  rows: readonly ViewRow[],
  size: Size,
  context: ChartContext,
): Plot {
  const { look } = context;
  const drawn = traces.map((trace, index) => {
    const reader = readers[index]!;
    const points = reader.read(rows);
    return {
      ...reader,
      trace,
      points,
      values: trace.reach?.(points) ?? knownValues(points.map(({ amount }) => amount)),
    };
  });
  const places = drawn.flatMap(({ points }) => points.map(({ place }) => place));
  if (places.length === 0) return messagePlot('Every time is unknown.', size, look);
  if (drawn.every(({ trace, values }) => values.length === 0 && !trace.showsUnknown)) {
    return messagePlot('Every value is unknown.', size, look);
  }

  const inset = Math.max(...traces.map((trace) => trace.inset ?? LEAST_INSET));
  const height = size.height - TOP_MARGIN - 22;
  const scales = hasIndependentScales(context)
    ? independentScales(drawn, look)
    : sharedScale(drawn, height, inset > LEAST_INSET ? inset : 0);
  const { isTemporal, unit } = readers[0]!.places;
  const xAxis = (width: number): PlaceAxis =>
    isTemporal ? timeAxis(places, unit, width, inset) : categoryAxis(places, width);
  const [overhangLeft, right] = xAxis(size.width - scales.axis.depth).overhang;
  const left = Math.ceil(Math.max(scales.axis.depth, overhangLeft * 1.1));
  const width = Math.floor(size.width - left - right);
  const key = drawLegends([{ entries: scales.key }], size.width, look);
  const frame = { x: xAxis(width), y: scales.axis, left, top: key.height + TOP_MARGIN, width, height };

  const layers = drawn.flatMap(({ trace, points }, index) =>
    trace.draw(points, { ...frame, level: scales.levels[index]!, isShared: traces.length > 1 }),
  );
  const plot = drawFrame(frame, layers, look);
  return { marks: [...key.marks, ...plot.marks], height: plot.height };
}

function hasIndependentScales({ view }: ChartContext): boolean {
  return view.resolve?.scale.y === 'independent';
}
