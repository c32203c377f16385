import { stringify } from 'yaml';
import { descending, reduce } from '../suite/shorthand.js';

const nominal = (field) => ({ field, type: 'nominal' });
const quantitative = (field) => ({ field, type: 'quantitative' });

/**
 * Charts whose queries end in a threshold. Each round types a new one, `thresholdOf(round)`, so the engine has no
 * earlier result to reuse. `bare` is the same chart in plain Vega-Lite.
 */
export const scenes = [
  {
    name: 'cost by workflow',
    field: 'aic-total',
    thresholdOf: (round) => 50 + round,
    query: {
      from: 'runs',
      compute: [
        {
          as: 'label',
          function: 'concat',
          args: [{ field: 'repository' }, { value: ' ' }, { field: 'workflow' }],
        },
      ],
      aggregate: { by: ['label'], values: [reduce('sum', 'aic-total', 'aic')] },
      'order-by': [descending('aic')],
      limit: 15,
    },
    view: { chart: 'horizontal-bar', encoding: { x: nominal('label'), y: quantitative('aic') } },
    bare: { mark: 'bar', encoding: { y: nominal('label'), x: quantitative('aic') } },
  },
  {
    name: 'large tool responses by day',
    field: 'response-bytes',
    thresholdOf: (round) => 2000 + 37 * round,
    query: {
      from: 'tools',
      compute: [{ as: 'date', function: 'date-bucket', args: [{ field: 'observed-at' }, { value: 'day' }] }],
      aggregate: { by: ['date', 'mcp-server'], values: [reduce('count', 'response-bytes', 'events')] },
      'order-by': [descending('date')],
      limit: 200,
    },
    view: {
      chart: 'line',
      encoding: {
        x: { field: 'date', type: 'temporal', 'time-unit': 'day' },
        y: quantitative('events'),
        color: nominal('mcp-server'),
      },
    },
    bare: {
      mark: { type: 'line', point: true },
      encoding: {
        x: { field: 'date (day)', type: 'temporal' },
        y: quantitative('events'),
        color: nominal('mcp-server'),
      },
    },
  },
];

/** The text ends with the threshold, so that the caret finds it at the end. */
export function documentOf({ name, field, query, view }, threshold) {
  const views = [{ id: 'chart', mark: 'chart', data: { source: 'typed', limit: query.limit }, ...view }];
  const dashboard = {
    id: 'typing',
    title: name,
    pages: [{ id: 'query-preview', kind: 'custom', views }],
    queries: [
      { name: 'typed', subject: name, ...query, filter: { predicates: [{ field, gte: threshold }] } },
    ],
  };
  return stringify({ 'language-version': '0.1.0', dashboard }).trimEnd();
}
