import { expect, test } from 'vitest';
import { computeFunctions } from '../../../../engine/functions/index.js';
import { reducers } from '../../../../engine/reducers/index.js';
import { accept, inQuery, inView, labels, ofCosts } from '../support.js';

test('offers the functions and reducers of the engine, icons and flags', () => {
  expect(labels(inQuery('compute:\n  - function: |'))).toEqual([...computeFunctions.keys()]);
  expect(labels(inQuery('aggregate: { values: [{ reducer: | }] }'))).toEqual([...reducers.keys()]);
  expect(labels(inView('mark: list\nlist: { icon: | }'))).toContain('workflow');
  expect(labels(inView('show-title: |'))).toEqual(['true', 'false']);
});

test('offers only the words that the validator would pass there', () => {
  expect(labels(inView('mark: |'))).toEqual(['metric', 'table', 'list', 'chart']);
  const pie = (encoding) => labels(inView(`mark: chart\nchart: pie\n${ofCosts}\nencoding: { ${encoding} }`));
  expect(pie('x: { field: repository, type: | }')).toEqual(['nominal', 'ordinal']);
  expect(pie('y: { field: spend, aggregate: | }')).toEqual([
    'none',
    'count',
    'distinct-count',
    'mean',
    'min',
    'max',
  ]);
});

test.each([
  [
    'compute:\n  - function: d|',
    'compute:\n  - function: date-bucket\n    args: [{ field: | }, { value: | }]',
  ],
  [
    'compute: [{ function: | }]',
    'compute: [{ function: date-bucket, args: [ { field: | }, { value: | } ] }]',
  ],
  ['compute: [{ function: |, args: [] }]', 'compute: [{ function: date-bucket, args: [] }]'],
])('a function brings its arguments to %j, unless it has them', (before, after) => {
  expect(accept(inQuery(before), 'date-bucket')).toBe(inQuery(after));
});

test('a function brings its arguments in JSON', () => {
  const json = (entries) => `{"dashboard": {"queries": [{"compute": [{${entries}}]}]}}`;
  expect(accept(json('"function": "|"'), 'lower')).toBe(
    json('"function": "lower", "args": [ { "field": | } ]'),
  );
});

test('knows the units of date-bucket, and puts times first for it', () => {
  const bucket = (args) => labels(inQuery(`compute: [{ function: date-bucket, args: [${args}] }]`));
  expect(bucket('{ field: started-at }, { value: | }')).toEqual(['hour', 'day', 'week', 'month']);
  expect(bucket('{ field: | }')[0]).toMatch(/-at$/);
});
