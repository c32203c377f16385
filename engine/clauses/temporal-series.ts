import { fieldOf, tableFromRows } from '../columns/rows.js';
import type { Table } from '../columns/table.js';
import type { Json, Row, TemporalSeries, Value } from '../query.js';
import { compareBytewise, identityOf, numberOrNull } from '../values/index.js';
import { pick, type Point, pointsOf } from './temporal-points.js';

export function applyTemporalSeries(table: Table, series: TemporalSeries): Table {
  const points = pointsOf(table, series);
  if (!series.shape || series.shape === 'tidy') return tableFromRows(points.map(tidyRow));
  const groups = groupBy(points, ({ fieldOfRow, metric }) =>
    identityOf([metric['metric-key'], ...(series.carry ?? []).map((field) => fieldOfRow(field) ?? null)]),
  );
  const shapeOf = series.shape === 'groups' ? groupFields : panelFields;
  return tableFromRows(
    [...groups.values()].map((group) => {
      const { carried, metric } = group[0]!;
      const inOrder = group.toSorted((a, b) => a.instant - b.instant);
      return { ...carried, ...metric, ...shapeOf(inOrder, series, carried) };
    }),
  );
}

function groupBy(points: readonly Point[], keyOf: (point: Point) => string): Map<string, Point[]> {
  const groups = new Map<string, Point[]>();
  for (const point of points) {
    const key = keyOf(point);
    if (!groups.get(key)?.push(point)) groups.set(key, [point]);
  }
  return groups;
}

function tidyRow({ carried, metric, time, series, value }: Point): Row {
  return { ...carried, ...metric, time, series, value };
}

function plotted({ time, value, metric, number }: Point): Record<string, Json> {
  return { x: time, y: value, key: `${metric['metric-key']}:${number}` };
}

function groupFields(points: readonly Point[], { trend }: TemporalSeries, carried: Row): Row {
  return {
    points: points.map((point) => ({ ...plotted(point), color: point.series })),
    ...(trend && trendFields(points, fieldOf(carried, trend.direction))),
  };
}

function trendFields(points: readonly Point[], wanted: Value): Row {
  const count = { 'trend-observation-count': points.length };
  if (points.length < 2) return { ...count, 'trend-assessment': 'insufficient' };
  const [start, end] = [points[0]!.value, points.at(-1)!.value];
  const observed = end > start ? 'up' : end < start ? 'down' : 'flat';
  return {
    ...count,
    'trend-start-value': start,
    'trend-end-value': end,
    'trend-delta': numberOrNull(end - start),
    'trend-relative-percent': numberOrNull(((end - start) / Math.abs(start)) * 100),
    'trend-observed-direction': observed,
    'trend-assessment': assess(observed, wanted),
  };
}

function assess(observed: 'up' | 'down' | 'flat', wanted: Value): string {
  if (observed === 'flat') return 'stable';
  if (wanted !== 'increase' && wanted !== 'decrease') return 'neutral';
  return (observed === 'up') === (wanted === 'increase') ? 'improving' : 'worsening';
}

function panelFields(points: readonly Point[], series: TemporalSeries): Row {
  return {
    series: [...groupBy(points, (point) => point.series)]
      .sort(([a], [b]) => compareBytewise(a, b))
      .map(([id, own]) => ({ id, label: id, points: own.map((point) => panelPoint(point, series)) })),
  };
}

function panelPoint(point: Point, { link: linkField, 'point-carry': carry }: TemporalSeries): Json {
  const link = point.fieldOfRow(linkField);
  const metadata = pick(point.fieldOfRow, carry);
  return {
    ...plotted(point),
    ...(link !== undefined && { link }),
    ...(carry && { metadata: metadata as Json }),
  };
}
