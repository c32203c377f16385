import { interpolateColors } from 'vega';
import { fieldTitle } from '../../format/titles.js';
import { BOUND_SIGNS } from '../../format/value.js';
import { extentOf } from '../axes/axis.js';
import { categoryAxis, rowAxis } from '../axes/category-axis.js';
import { axisTitle, formatTick } from '../axes/tick-format.js';
import { type Chart, type ChartContext, type Legend, type Plot, UndrawableError } from '../chart.js';
import { type Amount, knownValues, type Measure, measureOf } from '../data/amounts.js';
import { amountFact, type Annotation, tooltipOf } from '../data/annotations.js';
import { type Category, distinct, readCategory, readHref } from '../data/categories.js';
import { drawFrame, SPANS } from '../layout/frame.js';
import { textWidth } from '../layout/text-width.js';
import { dataLayer, decorLayer, INK_ON_COLOR, own } from '../layout/vega-lite.js';
import type { Look } from '../style/looks.js';
import type { ViewRow } from '../../../../validators/plan/view-data.js';
import { channelsOf } from './channels.js';

const MOST_CELLS = 100;
const MOST_CATEGORIES = 12;
const ROW_HEIGHT = 32;
const WIDEST_CELL = 180;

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
  const ramp = interpolateColors([...look.ramp], 'lab');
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
  const key: Legend = {
    title: axisTitle(measure),
    entries: [...new Set(values.length > 0 ? [least, greatest] : [])].map((value) => ({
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
  refuseLargeGrid(cells.length, Math.max(columns.length, lines.length));
  const height = lines.length * ROW_HEIGHT;
  const y = rowAxis(lines, height, columns.length > 6 ? panelWidth * 0.6 : panelWidth);
  const left = Math.ceil(Math.max(y.depth, categoryAxis(columns, panelWidth - y.depth).overhang[0] * 1.1));
  const width = Math.min(panelWidth - left, columns.length * WIDEST_CELL);
  const x = categoryAxis(columns, width);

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
  const texts = fitTexts(cells, measure, width / columns.length - 4);
  const labels = cells.map((cell, index) => ({ ...centerOf(cell), ...texts[index], color: cell.color }));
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

function refuseLargeGrid(cellCount: number, categoryCount: number): void {
  if (cellCount <= MOST_CELLS && categoryCount <= MOST_CATEGORIES) return;
  throw new UndrawableError(
    `A heatmap shows at most ${MOST_CELLS} cells and ${MOST_CATEGORIES} categories on an axis, but this one has ` +
      `${cellCount} cells and ${categoryCount} categories. Filter the rows, or use a table.`,
  );
}

/** All values in full if they fit their cells, and else all with fewer digits. */
function fitTexts(
  cells: readonly Cell[],
  { unit }: Measure,
  room: number,
): { text: string; fontSize: number }[] {
  const rounded =
    (digits: number) =>
    ({ value, caveat }: Amount): string => {
      const sign = caveat && caveat.kind !== 'not-collected' ? BOUND_SIGNS[caveat.kind].trim() : '';
      return value === null ? '?' : sign + formatTick(value, unit, digits);
    };
  const known = cells.map(({ amount }) => amount).filter(({ value }) => value !== null);
  const write =
    [({ text }: Amount) => text, rounded(3)].find((candidate) =>
      known.every((amount) => textWidth(candidate(amount)) <= room),
    ) ?? rounded(2);
  return cells.map(({ amount }) => {
    const text =
      amount.value === null && textWidth(amount.text) > room
        ? '?'
        : amount.value === null
          ? amount.text
          : write(amount);
    return { text, fontSize: Math.min(12, Math.floor(room / textWidth(text, 1))) };
  });
}
