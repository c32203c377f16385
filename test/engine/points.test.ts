import { expect, test } from 'vitest';
import { runQuery } from '../../engine/run-query.js';

test('runs of one instant that are equal as numbers are ordered as text', () => {
  const t = [{ point: '[5,"1",false]' }, { point: '[5,"1.0",true]' }];
  const aggregate = { values: [{ field: 'point', as: 'streak', reducer: 'latest-failure-streak' }] };
  expect(runQuery({ sources: { t }, queries: [{ name: 'q', from: 't', aggregate }], name: 'q' })).toEqual([
    { streak: 1 },
  ]);
});
