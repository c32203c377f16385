import { expect, it } from 'vitest';
import { runQuery } from '../../../engine/run-query.js';
import { Compiler } from '../../../validators/plan/compiler.js';
import { settingOf } from '../../../validators/plan/setting.js';

const runs = [
  { run: 'a', workflow: 'x', 'aic-total': 5 },
  { run: 'b', workflow: 'x', 'aic-total': 3 },
  { run: 'c', workflow: 'b', 'aic-total': 1 },
];
const context = { evaluatedAt: '2026-03-01T00:00:00Z', routeValue: 'b' };
const byCost = [{ field: 'aic-total', direction: 'desc' }];
const ranking = (groupby) => ({
  window: [{ operation: 'row-number', field: 'run', as: 'rank', groupby, 'order-by': byCost }],
});
const joining = (left, right) => ({
  joins: [
    {
      source: 'feeder',
      type: 'inner-many',
      on: [{ left, right }],
      fields: [{ field: 'aic-total', as: 'other' }],
    },
  ],
});

it.each([
  ['a window within each run', true, {}, ranking(['run'])],
  [
    'an aggregate by run',
    true,
    {},
    { aggregate: { by: ['run'], values: [{ field: 'workflow', reducer: 'count', as: 'n' }] } },
  ],
  ['a join on the run', true, {}, joining('run', 'run')],
  ['a join of the run to another field', true, {}, joining('run', 'workflow')],
  ['a join on another field', true, {}, joining('workflow', 'workflow')],
  ['a window over all runs', false, {}, ranking(['workflow'])],
  ["the query's limit", false, {}, { 'order-by': byCost, limit: 1 }],
  ["its input's limit", false, { 'order-by': byCost, limit: 1 }, {}],
  ['a field that takes the name', false, {}, { select: [{ field: 'workflow', as: 'run' }] }],
])('a route changes no row through %s; it is repeated beneath: %s', (_what, isRepeated, feeder, shown) => {
  const queries = [
    { name: 'feeder', from: 'runs', ...feeder },
    { name: 'shown', from: 'feeder', ...shown },
  ];
  const compiler = new Compiler(queries, context);
  const { name } = compiler.compile('shown', settingOf(undefined, { 'route-field': 'run' }, context));
  const planned = compiler.plan.toRequest().queries;

  const all = runQuery({ sources: { runs }, queries, name: 'shown' });
  expect(runQuery({ sources: { runs }, queries: planned, name })).toMatchObject(
    all.filter(({ run }) => run === 'b'),
  );
  expect(planned.some((query) => query.name.startsWith('feeder') && query.filter)).toBe(isRepeated);
});
