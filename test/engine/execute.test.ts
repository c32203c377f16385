import { expect, test } from 'vitest';
import { toRows } from '../../engine/columns/rows.js';
import { EVERY_FIELD } from '../../engine/columns/table.js';
import { fieldsRead } from '../../engine/demand.js';
import { metadataOf } from '../../engine/metadata.js';
import { runQuery } from '../../engine/run-query.js';

const join = (source, type) => ({
  source,
  type,
  on: [{ left: 'key', right: 'id' }],
  fields: [{ field: 'name', as: 'label' }],
});

test('an observer sees the rows after each clause, the whole sort included', () => {
  const seen = [];
  runQuery({
    sources: { t: [{ n: 3 }, { n: 0 }, { n: 1 }, { n: 2 }] },
    queries: [
      {
        name: 'q',
        from: 't',
        limit: 1,
        'order-by': [{ field: 'n' }],
        filter: { predicates: [{ field: 'n', gte: 1 }] },
      },
    ],
    name: 'q',
    observe: ({ query, clause, table }) => seen.push([query, clause, toRows(table).map(({ n }) => n)]),
  });
  expect(seen).toEqual([
    ['q', 'from', [3, 0, 1, 2]],
    ['q', 'filter', [3, 1, 2]],
    ['q', 'order-by', [1, 2, 3]],
    ['q', 'limit', [1]],
  ]);
});

test('only the fields that a request reads are asked of its sources', () => {
  const queries = [
    {
      name: 'logical',
      from: 'left',
      joins: [join('right', 'left')],
      compute: [{ as: 'loud', function: 'upper', args: [{ field: 'label' }] }],
      select: [{ field: 'loud' }, { field: 'cost', as: 'aic' }, { field: 'wide' }],
    },
    { name: 'q', from: 'logical', 'order-by': [{ field: 'aic' }], limit: 5 },
  ];
  const scanned = fieldsRead(queries, []);
  expect([scanned.get('left'), scanned.get('right')]).toEqual([new Set(['cost']), new Set(['id'])]);
  const shown = fieldsRead(queries, ['q', 'right']);
  expect(shown.get('left')).toEqual(new Set(['cost', 'wide', 'key']));
  expect(shown.get('right')).toEqual(new Set([EVERY_FIELD, 'id', 'name']));
});

const good = {
  availability: 'available',
  completeness: 'complete',
  freshness: 'fresh',
  'as-of': '2027-03-02',
};
const gone = { availability: 'unavailable', 'query-diagnostic': 'no such store' };

test.each([
  [
    'union',
    { 'as-of': '2027-03-01', 'retrieved-at': 'x' },
    { 'as-of': '2027-03-01', 'retrieved-at': 'x', freshness: 'current' },
  ],
  ['union', { 'as-of': '' }, { 'as-of': '2027-03-02', 'retrieved-at': '', completeness: 'complete' }],
  ['union', { completeness: 'partial', freshness: 'stale' }, { completeness: 'partial', freshness: 'stale' }],
  [
    'left',
    { completeness: 'unknown', freshness: 'unknown' },
    { completeness: 'unknown', freshness: 'unknown' },
  ],
  ['union', gone, gone],
  ['inner', gone, gone],
  ['inner-many', gone, gone],
  ['left', gone, { availability: 'available', completeness: 'partial' }],
  ['left', { ...gone, completeness: 'unknown' }, { availability: 'available', completeness: 'unknown' }],
  ['left', { ...gone, 'aggregate-version': 1 }, gone],
])('metadata through a %s with %j', (how, right, expected) => {
  const query = {
    name: 'q',
    from: 'a',
    ...(how === 'union' ? { union: ['b'] } : { joins: [join('b', how)] }),
  };
  expect(metadataOf(query, (name) => (name === 'a' ? good : { ...good, ...right }))).toMatchObject(expected);
});
