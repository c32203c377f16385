import { rowKey } from '../../../../validators/plan/row-key.js';
import type { ViewRow } from '../../../../validators/plan/view-data.js';
import type { FieldDefinition, LayerEncoding } from '../../../../validators/schema/document.js';
import { fieldTitle } from '../../format/titles.js';
import type { ChartContext, Legend, LegendEntry } from '../chart.js';
import { freeColors } from '../style/colors.js';
import { statusOf } from '../style/status.js';
import { type Measure, measureOf } from './amounts.js';
import { readCategory, readHref } from './categories.js';
import { categoryPlaces, isTemporal, type Places, timePlaces } from './places.js';
import type { Point } from './points.js';
import { colorBy } from './series.js';

export interface PointChannels extends LayerEncoding {
  y: FieldDefinition;
  shape: LegendEntry['shape'];
}

export interface PointReader {
  places: Places;
  measure: Measure;
  /** Its colour, unless a channel gives each row its own. */
  color?: string;
  read(rows: readonly ViewRow[]): Point[];
}

/** A reader for each of a chart's layers. They share their colours, so that none stands for two things. */
export function pointReaders(
  layers: readonly PointChannels[],
  context: ChartContext,
): { readers: PointReader[]; legends: Legend[] } {
  const measures = layers.map(({ y }) => measureOf(y, context));
  const titles = new Set(measures.map(({ title }) => title));
  const colorFields = layers.map(
    (layer) => layer.color ?? (layers.length === 1 ? statusField(layer, context) : undefined),
  );
  const coloring = colorBy(
    colorFields.filter((field) => field !== undefined),
    context,
  );
  const plainTitles = [
    ...new Set(measures.filter((_, index) => !colorFields[index]).map(({ title }) => title)),
  ];
  const plainColors = freeColors(
    plainTitles.length,
    coloring.series.map(({ color }) => color),
    context.look,
  );
  const sharedX = layers.find(({ x }) => x)!.x!;

  const readers = layers.map(({ x = sharedX, href }, index): PointReader => {
    const places = isTemporal(x) ? timePlaces(x, context) : categoryPlaces(x, context);
    const measure = measures[index]!;
    const field = colorFields[index];
    const color = field ? undefined : plainColors[plainTitles.indexOf(measure.title)];
    const readPoint = (row: ViewRow): Point[] => {
      const place = places.read(row);
      if (!place) return [];
      const series = field && coloring.seriesOf(row, field);
      const named = series && !isSameField(field, x) ? [series] : [];
      return [
        {
          row,
          place,
          measure,
          series,
          amount: measure.read(row),
          color: series?.color ?? color!,
          qualifiers: [...named.map(({ name }) => name), ...(titles.size > 1 ? [measure.title] : [])],
          facts: named.map(({ label }) => [fieldTitle(field!), label]),
          href: readHref(row, href),
        },
      ];
    };
    return { places, measure, color, read: (rows) => rows.flatMap(readPoint) };
  });

  // Colours that only repeat the axis labels need no legend.
  const explained = layers.find(({ color, x = sharedX }) => color && !isSameField(color, x));
  const entries = plainTitles.map((name, index) => ({
    name,
    color: plainColors[index]!,
    shape: layers[readers.findIndex(({ color }) => color === plainColors[index])]!.shape,
  }));
  return {
    readers,
    legends: [
      ...(explained ? [coloring.legend(explained.shape)] : []),
      ...(explained || titles.size > 1 ? [{ entries }] : []),
    ],
  };
}

/** Bars for `success` and `failure` take their status colours without being asked to. */
function statusField({ x, shape }: PointChannels, context: ChartContext): FieldDefinition | undefined {
  if (!x || shape !== 'square' || context.view.chart === 'area' || isTemporal(x)) return undefined;
  const statuses = context.data.rows.map((row) => statusOf(readCategory(row, x, context).key)?.status);
  return statuses.every(Boolean) && statuses.some((status) => status !== 'neutral') ? x : undefined;
}

function isSameField(a: FieldDefinition, b: FieldDefinition): boolean {
  return rowKey(a) === rowKey(b);
}
