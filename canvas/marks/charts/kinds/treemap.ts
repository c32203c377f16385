/** Vega-Lite has no treemap, so this one is plain Vega. */
import type { Data, GroupMark, Mark } from 'vega';
import type { ViewRow } from '../../../../validators/plan/view-data.js';
import type { View } from '../../../../validators/schema/document.js';
import { fieldTitle } from '../../format/titles.js';
import { axisTitle } from '../axes/tick-format.js';
import { type Chart, type ChartContext, type Size, UndrawableError } from '../chart.js';
import { knownValues, measureOf } from '../data/amounts.js';
import { amountFact, ANNOTATED, type Annotation, type Fact, tooltipOf } from '../data/annotations.js';
import { readCategory, readHref } from '../data/categories.js';
import { colorBy } from '../data/series.js';
import { formatShare } from '../data/shares.js';
import { withoutSharedStart } from '../layout/shorten.js';
import { textWidth } from '../layout/text-width.js';
import { INK_ON_COLOR } from '../layout/vega-lite.js';
import { messagePlot } from '../layout/vega-marks.js';
import { countNote } from '../notes.js';
import { BOLD } from '../style/looks.js';
import { channelsOf } from './channels.js';

const MOST_TILES = 100;
/** The `padding` option is measured on a plane of this size. */
const PLANE = { width: 100, height: 60 };
const TEXT_INSET = 6;
const LINE_HEIGHT = 15;
const LEAST_NAMED_WIDTH = 44;

interface Tile extends Annotation {
  /** A number, since Vega groups in plain objects, where `constructor` is taken. */
  section: number;
  size: number;
  color: string;
  name: string;
  sectionName: string;
  amount: string;
  amountWidth: number;
}

export function treemap(context: ChartContext): Chart {
  const { view, data, look } = context;
  const { x, y, color, href } = channelsOf(view);
  const { section } = view.encoding;
  const measure = measureOf(y, context);
  const colorField = color ?? section;
  const coloring = colorBy(colorField ? [colorField] : [], context);
  const sections = colorBy(section ? [section] : [], context);
  const groupFields = [section, color]
    .filter((field) => field !== undefined)
    .filter(({ field }) => field !== x.field);
  const values = knownValues(data.rows.map(measure.read));

  const tilesOf = (panelRows: readonly ViewRow[]): Tile[] => {
    const rows = panelRows.filter((row) => (measure.read(row).value ?? 0) > 0);
    const total = knownValues(rows.map(measure.read)).reduce((sum, value) => sum + value, 0);
    const names = withoutSharedStart(rows.map((row) => readCategory(row, x, context).name));
    return rows.map((row, index) => {
      const [leaf, amount] = [readCategory(row, x, context), measure.read(row)];
      const groups = groupFields.map((field) => ({
        ...readCategory(row, field, context),
        title: fieldTitle(field),
      }));
      const facts = groups.map(({ title, label }): Fact => [title, label]);
      return {
        description: `${[leaf.name, ...new Set(groups.map(({ name }) => name))].join(', ')}: ${amount.text}`,
        tooltip: tooltipOf(leaf.label, [
          ...facts,
          amountFact(measure.title, amount),
          ['Share of the tiles', formatShare(amount.value!, total)],
        ]),
        href: readHref(row, href),
        section: section ? sections.seriesOf(row, section).rank : 0,
        size: amount.value!,
        color: colorField ? coloring.seriesOf(row, colorField).color : look.categories[0],
        name: names[index]!,
        sectionName:
          section && section.field !== colorField?.field ? sections.seriesOf(row, section).name : '',
        amount: amount.text,
        amountWidth: textWidth(amount.text),
      };
    });
  };

  if (values.some((value) => value < 0))
    throw new UndrawableError('A treemap cannot show negative values. Use a bar chart.');
  return {
    legends: colorField && colorField.field !== x.field ? [coloring.legend('square')] : [],
    notes: [
      ...countNote(data.rows.length - values.length, 'tile', 'left out: the value is unknown'),
      ...countNote(values.filter((value) => value === 0).length, 'tile', 'left out: the value is zero'),
    ],
    yTitle: axisTitle(measure),
    plot(rows, size) {
      const tiles = tilesOf(rows);
      if (tiles.length === 0) return messagePlot('Every value is unknown or zero.', size, look);
      if (tiles.length > MOST_TILES) {
        throw new UndrawableError(
          `A treemap shows at most ${MOST_TILES} tiles, and this one has ${tiles.length}. Limit the rows.`,
        );
      }
      const height = Math.round(size.height * 1.2);
      return { marks: [tileGroup(tiles, view.treemap, { width: size.width, height })], height };
    },
  };
}

function tileGroup(tiles: Tile[], options: View['treemap'], size: Size): GroupMark {
  const isRoomy = (width: string, line: number): string =>
    `datum.x1 - datum.x0 >= ${width} && datum.y1 - datum.y0 >= ${(line + 1) * LINE_HEIGHT + TEXT_INSET}`;
  return {
    type: 'group',
    data: [tileData(tiles, options, size)],
    marks: [
      tileMark,
      lineMark('name', 0, isRoomy(`${LEAST_NAMED_WIDTH}`, 0)),
      lineMark('amount', 1, isRoomy(`max(${LEAST_NAMED_WIDTH}, datum.amountWidth + ${2 * TEXT_INSET})`, 1)),
      lineMark('sectionName', 2, isRoomy(`${LEAST_NAMED_WIDTH}`, 2)),
    ],
  };
}

function tileData(tiles: Tile[], options: View['treemap'] = {}, { width, height }: Size): Data {
  const { method = 'squarify', ratio = 1.618, padding = 0.5 } = options;
  const paddingInner = padding * Math.min(width / PLANE.width, height / PLANE.height);
  return {
    name: 'tiles',
    values: tiles,
    transform: [
      { type: 'nest', keys: ['section'] },
      { type: 'treemap', field: 'size', size: [width, height], method, ratio, paddingInner },
    ],
  };
}

const tileMark: Mark = {
  type: 'rect',
  from: { data: 'tiles' },
  encode: {
    enter: {
      x: { field: 'x0' },
      x2: { field: 'x1' },
      y: { field: 'y0' },
      y2: { field: 'y1' },
      fill: { field: 'color' },
      cornerRadius: { value: 3 },
      description: { signal: ANNOTATED.description },
      ariaRoleDescription: { value: ANNOTATED.role },
      cursor: { signal: ANNOTATED.cursor },
      tooltip: { field: 'tooltip' },
      href: { field: 'href' },
    },
  },
};

function lineMark(key: keyof Tile, line: number, condition: string): Mark {
  return {
    type: 'text',
    from: { data: 'tiles' },
    interactive: false,
    aria: false,
    encode: {
      enter: {
        text: { signal: `${condition} ? datum.${key} : ''` },
        x: { field: 'x0', offset: TEXT_INSET },
        y: { field: 'y0', offset: TEXT_INSET + line * LINE_HEIGHT },
        baseline: { value: 'top' },
        limit: { signal: `datum.x1 - datum.x0 - ${1.5 * TEXT_INSET}` },
        fill: { signal: INK_ON_COLOR },
        fontWeight: { value: line === 0 ? BOLD : 'normal' },
      },
    },
  };
}
