import type { ChartType } from '../../../validators/schema/document.js';
import { view } from '../../../validators/schema/view.js';
import type { Analysis } from '../analysis/analyse.js';
import { wordsOf } from '../analysis/definitions.js';
import { viewsIn } from '../analysis/view-fields.js';
import type { Snippet } from './snippet.js';
import { viewSubject, type ViewSubject } from './view-subject.js';

/** A view of each mark and each type of chart, over the query that most likely awaits one. */
export function viewSnippets(analysis: Analysis): Snippet[] {
  const subject = viewSubject(analysis);
  const views = viewsIn(analysis.dashboard);
  const id = unused(
    subject.source,
    views.map((each) => each.at('id').text),
  );
  const write = (...lines: string[]): string[] => [[`id: ${id}`, ...lines].join('\n')];
  const data = `data:\n  source: «${subject.source}»\n  limit: ${subject.limit}`;
  const columns = ['encoding:', '  columns:', ...subject.columns.map((name) => `    - { field: «${name}» }`)];
  // Only one table of a page may start open.
  const disclosure = views.some((each) => each.at('mark').text === 'table')
    ? ['disclosure: supplemental']
    : [];
  const marks = {
    metric: [data, 'encoding:', `  value: { field: «${subject.amount}» }`],
    table: [...disclosure, data, ...columns],
    list: ['list: { style: cards, icon: «dot-fill» }', data, ...columns],
  };
  const ranking = `  order-by: [{ field: «${subject.amount}», direction: desc }]`;
  return [
    ...Object.entries(marks).map(([mark, lines]) => ({
      label: `view: ${mark}`,
      description: wordsOf(view.shape.mark).get(mark),
      mappings: write(`mark: ${mark}`, ...lines),
    })),
    ...Object.entries(chartChannels(subject)).map(([chart, channels]) => ({
      label: `chart: ${chart}`,
      description: wordsOf(view.shape.chart).get(chart),
      mappings: write(
        `mark: chart\nchart: ${chart}`,
        chart === 'horizontal-bar' ? `${data}\n${ranking}` : data,
        'encoding:',
        ...channels.map((channel) => `  ${channel}`),
      ),
    })),
  ];
}

function chartChannels({ category, otherCategory, amount, time }: ViewSubject): Record<ChartType, string[]> {
  const categories = `x: { field: «${category}», type: nominal }`;
  const days = `x: { field: «${time}», type: temporal, time-unit: «day» }`;
  const instants = `x: { field: «${time}», type: temporal }`;
  const amounts = `y: { field: «${amount}», type: quantitative }`;
  return {
    bar: [categories, amounts],
    'horizontal-bar': [categories, amounts],
    line: [days, amounts],
    area: [days, amounts],
    pie: [categories, amounts],
    dot: [instants, amounts],
    scatter: [instants, amounts],
    histogram: [categories, amounts],
    heatmap: [
      categories,
      `y: { field: «${otherCategory}», type: nominal }`,
      `color: { field: «${amount}», type: quantitative, aggregate: «mean» }`,
    ],
    swimlane: [instants, `y: { field: «${category}», type: nominal }`],
    treemap: [categories, amounts],
  };
}

function unused(id: string, taken: readonly (string | undefined)[], count = 1): string {
  const candidate = count === 1 ? id : `${id}-${count}`;
  return taken.includes(candidate) ? unused(id, taken, count + 1) : candidate;
}
