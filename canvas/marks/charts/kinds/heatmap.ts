import { interpolateColors } from 'vega';
import type { ViewRow } from '../../../../validators/plan/view-data.js';
import { fieldTitle } from '../../format/titles.js';
import { extentOf } from '../axes/axis.js';
import { categoryAxis, rowAxis } from '../axes/category-axis.js';
import { axisTitle, formatTick } from '../axes/tick-format.js';
import { type Chart, type ChartContext, type Legend, type Plot, refuseOver } from '../chart.js';
import { type Amount, knownValues, type Measure, measureOf } from '../data/amounts.js';
import { amountFact, type Annotation, tooltipOf } from '../data/annotations.js';
import { type Category, distinct, readCategory, readHref } from '../data/categories.js';
import { drawFrame, fitPlaceAxis, SPANS } from '../layout/frame.js';
import { textWidth } from '../layout/text-width.js';
import { briefWriter, fittingWriter } from '../layout/value-labels.js';
import { dataLayer, decorLayer, INK_ON_COLOR, own } from '../layout/vega-lite.js';
import { FONT_SIZE, type Look } from '../style/looks.js';
import { channelsOf } from './channels.js';

const MOST_CELLS = 100;
const MOST_CATEGORIES = 12;
const ROW_HEIGHT = 32;
const CELL_PADDING = 8;
const LEAST_FONT_SIZE = 9;

interface Cell {
  column: Category;
  line: Category;
  amount: Amount;
  color: string;
  annotation: Annotation;
}

export function heatmap(context: ChartContext): Chart {
  const { x, y, color, href } = channelsOf(context.view);
  const { look, data } = context;
  const measure = measureOf(color!, context);
  const values = knownValues(data.rows.map(measure.read));
  const [least, greatest] = extentOf([0, ...values]);
  const ramp = interpolateColors(look.ramp);
  const colorOf = (value: number): string => ramp((value - least) / (greatest - least || 1));
  const cellOf = (row: ViewRow): Cell => {
    const [column, line, amount] = [
      readCategory(row, x, context),
      readCategory(row, y, context),
      measure.read(row),
    ];
    const annotation = {
      description: `${column.name}, ${line.name}: ${amount.text}`,
      tooltip: tooltipOf(column.label, [[fieldTitle(y), line.label], amountFact(measure.title, amount)]),
      href: readHref(row, href),
    };
    return {
      column,
      line,
      amount,
      annotation,
      color: amount.value === null ? look.grid : colorOf(amount.value),
    };
  };
  const middle = values.every(Number.isInteger) ? Math.round((least + greatest) / 2) : (least + greatest) / 2;
  const key: Legend = {
    title: axisTitle(measure),
    entries: [...new Set(values.length > 0 ? [least, middle, greatest] : [])].map((value) => ({
      name: formatTick(value, measure.unit),
      color: colorOf(value),
      shape: 'square',
    })),
  };
  return {
    legends: [key],
    notes: [],
    yTitle: fieldTitle(y),
    xTitle: fieldTitle(x),
    plot: (rows, { width }) => plotCells(rows.map(cellOf), measure, width, look),
  };
}

function plotCells(cells: readonly Cell[], measure: Measure, panelWidth: number, look: Look): Plot {
  const columns = distinct(cells.map(({ column }) => column));
  const lines = distinct(cells.map(({ line }) => line)).map((line, index) => ({
    ...line,
    position: (index + 0.5) * ROW_HEIGHT,
  }));
  refuseOver(MOST_CELLS, cells.length, 'cells');
  refuseOver(MOST_CATEGORIES, Math.max(columns.length, lines.length), 'categories on an axis');
  const height = lines.length * ROW_HEIGHT;
  const y = rowAxis(lines, height, columns.length > 6 ? panelWidth * 0.6 : panelWidth);
  const { x, left, width } = fitPlaceAxis((room) => categoryAxis(columns, room), y.depth, panelWidth);

  const centerOf = ({ column, line }: Pick<Cell, 'column' | 'line'>): { x: number; y: number } => ({
    x: x.position(column),
    y: lines.find(({ key }) => key === line.key)!.position,
  });
  const boxAround = (center: { x: number; y: number }): object => ({
    x: center.x - 0.5,
    x2: center.x + 0.5,
    y: center.y - ROW_HEIGHT / 2,
    y2: center.y + ROW_HEIGHT / 2,
  });
  const boxes = cells.map((cell) => ({
    ...cell.annotation,
    ...boxAround(centerOf(cell)),
    color: cell.color,
  }));
  const room = width / columns.length - CELL_PADDING;
  const write =
    fittingWriter(
      cells.map(({ amount }) => amount),
      measure.unit,
      room,
      FONT_SIZE,
    ) ?? briefWriter(measure.unit, 2);
  const labels = cells.map(({ amount, color, ...cell }) => {
    const text =
      amount.value !== null
        ? write(amount)
        : textWidth(amount.text, LEAST_FONT_SIZE) <= room
          ? amount.text
          : '?';
    const fontSize = Math.min(FONT_SIZE, Math.floor((room + CELL_PADDING / 2) / textWidth(text, 1)));
    return { ...centerOf(cell), text, fontSize, color };
  });
  // A dash tells a combination without a row from one whose value is small.
  const holes = columns
    .flatMap((column) => lines.map((line) => ({ column, line })))
    .filter(
      ({ column, line }) =>
        !cells.some((cell) => cell.column.key === column.key && cell.line.key === line.key),
    );
  const layers = [
    dataLayer(
      { type: 'rect', fill: own('color'), stroke: look.background, strokeWidth: 2, cornerRadius: 4 },
      boxes,
      SPANS,
    ),
    decorLayer(
      { type: 'text', text: own('text'), fontSize: own('fontSize'), color: { expr: INK_ON_COLOR } },
      labels,
    ),
    decorLayer({ type: 'text', text: '–', color: look.baseline }, holes.map(centerOf)),
  ];
  return drawFrame({ x, y, left, top: 0, width, height }, layers, look);
}
