import type { ViewRow } from '../../../../validators/plan/view-data.js';
import { fieldTitle } from '../../format/titles.js';
import { rowAxis } from '../axes/category-axis.js';
import { timeAxis } from '../axes/time-axis.js';
import type { Chart, ChartContext, Plot } from '../chart.js';
import { type Amount, type Measure, measureOf, sumAmounts } from '../data/amounts.js';
import { amountFact, tooltipOf } from '../data/annotations.js';
import { type Category, distinct, groupBy, readCategory, readHref, sharedHref } from '../data/categories.js';
import { type Place, type Places, timePlaces } from '../data/places.js';
import { colorBy, type Series } from '../data/series.js';
import { drawFrame, pixelsPerUnit, SPANS } from '../layout/frame.js';
import { widestText } from '../layout/text-width.js';
import { dataLayer, decorLayer, own } from '../layout/vega-lite.js';
import { messagePlot } from '../layout/vega-marks.js';
import { type Look, SMALL_FONT_SIZE } from '../style/looks.js';
import { asStatusWord } from '../style/status.js';
import { channelsOf } from './channels.js';

const LANE_HEIGHT = 30;
const TICK_HEIGHT = 18;
const TICK_WIDTH = 3;
/** In pixels. Longer ranges would hide when things happened. */
const LONGEST_RANGE = 12;

const CONCLUSION_LANES = ['action-required', 'failure', 'cancelled', 'skipped', 'success'];
const laneByConclusion = new Map([
  ...CONCLUSION_LANES.map((lane) => [lane, lane] as const),
  ...['startup-failure', 'stale', 'timed-out'].map((conclusion) => [conclusion, 'failure'] as const),
]);

interface Event {
  place: Place;
  category: Category;
  lane: Category;
  series: Series;
  weight: Amount;
  href?: string;
}

export function swimlane(context: ChartContext): Chart {
  const { x, y, color, href } = channelsOf(context.view);
  const { weight } = context.view.encoding;
  const places = timePlaces(x, context);
  const coloring = colorBy([color ?? y], context);
  const measure = measureOf(weight ?? { field: 'count' }, context);
  const laneWord = (row: ViewRow): string | undefined =>
    laneByConclusion.get(asStatusWord(readCategory(row, y, context).key));
  const fixedLanes = context.data.rows.every(laneWord) ? CONCLUSION_LANES.map(wordCategory) : [];
  const eventOf = (row: ViewRow): Event[] => {
    const place = places.read(row);
    if (!place) return [];
    const category = readCategory(row, y, context);
    return [
      {
        place,
        category,
        lane: fixedLanes.length > 0 ? wordCategory(laneWord(row)!) : category,
        series: coloring.seriesOf(row, color ?? y),
        weight: weight ? measure.read(row) : measure.amountOf(1),
        href: readHref(row, href),
      },
    ];
  };
  const events = context.data.rows.flatMap(eventOf);
  const needsLegend = color
    ? color.field !== y.field
    : events.some(({ category, lane }) => asStatusWord(category.key) !== asStatusWord(lane.key));
  return {
    legends: needsLegend ? [coloring.legend('square')] : [],
    notes: places.notes,
    yTitle: needsLegend && !color ? undefined : fieldTitle(y),
    xTitle: places.title,
    plot(rows, size) {
      const panelEvents = rows.flatMap(eventOf);
      if (panelEvents.length === 0) return messagePlot('Every time is unknown.', size, context.look);
      const lanes = distinct([...fixedLanes, ...panelEvents.map(({ lane }) => lane)]);
      return plotLanes(lanes, panelEvents, { places, measure, look: context.look }, size.width);
    },
  };
}

function wordCategory(word: string): Category {
  return { key: word, name: word, label: word };
}

function plotLanes(
  categories: readonly Category[],
  events: readonly Event[],
  { places, measure, look }: { places: Places; measure: Measure; look: Look },
  panelWidth: number,
): Plot {
  const totalOf = (members: readonly Event[]): Amount =>
    sumAmounts(
      members.map(({ weight }) => weight),
      measure,
    );
  const lanes = categories.map((lane, index) => {
    const members = events.filter((event) => event.lane.key === lane.key);
    return {
      ...lane,
      members,
      position: (index + 0.5) * LANE_HEIGHT,
      total: members.length > 0 ? totalOf(members).text : '',
    };
  });
  const height = lanes.length * LANE_HEIGHT;
  const y = rowAxis(lanes, height, panelWidth * 0.8);
  const left = Math.max(y.depth, 20);
  const width = Math.floor(panelWidth - left - Math.max(20, widestText(lanes.map(({ total }) => total)) + 8));
  const x = timeAxis(
    events.map(({ place }) => place),
    places.unit,
    width,
    6,
  );
  const frame = { x, y, left, top: 0, width, height };
  const pixel = 1 / pixelsPerUnit(frame, 'x');

  const ticks = lanes.flatMap(({ members, position }) =>
    rangesOf(members, pixel).map((range) => {
      const [first, last] = [range[0]!, range.at(-1)!];
      const names = [...new Set([first.category.name, first.series.name])].join(', ');
      const time = [...new Set([first.place.name, last.place.name])].join(' to ');
      return {
        description: `${time}, ${names}: ${totalOf(range).text}`,
        tooltip: tooltipOf([...new Set([first.category.label, first.series.label])].join(', '), [
          ['Time', time],
          amountFact(measure.title, totalOf(range)),
        ]),
        href: sharedHref(range),
        color: first.series.color,
        x: first.place.instant! - (TICK_WIDTH / 2) * pixel,
        x2: last.place.instant! + (TICK_WIDTH / 2) * pixel,
        y: position - TICK_HEIGHT / 2,
        y2: position + TICK_HEIGHT / 2,
      };
    }),
  );
  const tracks = lanes.map(({ position, total }) => ({
    x: x.domain[1],
    x2: x.domain[0],
    y: position,
    text: total,
  }));
  const layers = [
    decorLayer({ type: 'rule', color: look.grid }, tracks, { x2: SPANS.x2 }),
    dataLayer({ type: 'rect', fill: own('color'), cornerRadius: 1.5 }, ticks, SPANS),
    decorLayer(
      {
        type: 'text',
        text: own('text'),
        align: 'left',
        dx: 6,
        fontSize: SMALL_FONT_SIZE,
        color: look.mutedText,
      },
      tracks,
    ),
  ];
  return drawFrame(frame, layers, look);
}

/** Merges like events whose ticks would overlap, so that none is hidden and each range can say its count. */
function rangesOf(events: readonly Event[], pixel: number): Event[][] {
  return groupBy(events, ({ category, series }) => `${series.rank} ${category.key}`).flatMap((alike) => {
    const ranges: Event[][] = [];
    for (const event of alike.sort((a, b) => a.place.instant! - b.place.instant!)) {
      const range = ranges.at(-1);
      const pixelsFrom = (other: Event): number => (event.place.instant! - other.place.instant!) / pixel;
      if (range && pixelsFrom(range.at(-1)!) < TICK_WIDTH && pixelsFrom(range[0]!) < LONGEST_RANGE)
        range.push(event);
      else ranges.push([event]);
    }
    return ranges;
  });
}
