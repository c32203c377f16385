import { describe, expect, test } from 'vitest';
import { QueryError } from '../../engine/query-error.js';
import { runQuery } from '../../engine/run-query.js';

const sources = { t: [{ a: 1 }, { a: null }, { a: '' }, { a: false }] };
const run = (query, ...others) =>
  runQuery({
    sources,
    queries: [{ name: 'q', from: 't', ...query }, ...others],
    name: 'q',
    extensions: ['predict'],
  });
const where = (predicate) => run({ filter: { predicates: [{ field: 'a', ...predicate }] } });

const join = { source: 't', on: [{ left: 'a', right: 'a' }], fields: [] };
const value = { field: 'a', as: 'n', reducer: 'count' };
const entry = { operation: 'previous', field: 'a', as: 'b', 'order-by': [{ field: 'a' }] };
const series = { time: 'a', series: 'a', measures: [{ field: 'a', kind: 'k' }] };
const computing = (...args) => ({ compute: [{ as: 'b', function: 'literal', args }] });

describe('decoding', () => {
  test('drops unknown keys, nulls and empty lists', () => {
    expect(
      run({ colour: 1, union: [], joins: null, select: [], 'order-by': [], predict: [], limit: null }),
    ).toEqual(sources.t);
  });

  test('a predicate left with only its field looks for null', () => {
    for (const empty of [
      { in: [] },
      { includes: '' },
      { gte: null },
      { equals: null },
      { optional: false },
    ]) {
      expect(where(empty)).toEqual([{ a: null }]);
    }
    expect(where({ equals: '' })).toEqual([{ a: '' }]);
    expect(where({ equals: false })).toEqual([{ a: false }]);
  });

  test('an argument is the first of field, value, context and parameter that it has', () => {
    expect(run(computing({ value: 2, field: 'a' }))[0].b).toBe(1);
    expect(run(computing({ context: 'time-end', value: null }))[0].b).toBe(null);
  });
});

describe('every definition that is sent is refused for', () => {
  test.each([
    [{ name: ' ' }, 'needs a "name"'],
    [{ name: 'q' }, 'another query'],
    [{ from: '' }, 'needs "from"'],
    [{ from: 'other' }, 'cycle'],
    [{ union: Array(65).fill('t') }, 'union takes at most 64, not 65'],
    [{ joins: [{ ...join, type: 'outer' }] }, 'cannot be "outer"'],
    [{ joins: [{ ...join, on: [] }] }, 'needs "on"'],
    [{ filter: { predicates: [{ field: 'a', in: Array(33).fill(1) }] } }, 'at most 32'],
    [computing(), 'takes 1, not 0'],
    [computing({}), 'An argument needs'],
    [{ compute: [{ as: 'b', function: 'constructor', args: [{ value: 1 }] }] }, 'cannot be "constructor"'],
    [{ aggregate: { values: [] } }, 'takes 1 to 64'],
    [{ aggregate: { values: [{ ...value, reducer: 'p99' }] } }, 'cannot be "p99"'],
    [{ 'temporal-series': { ...series, shape: 'wide' } }, 'cannot be "wide"'],
    [{ window: [] }, 'window takes 1 to 8'],
    [{ window: null }, 'window'],
    [{ window: [{ ...entry, extra: 1 }] }, 'extra'],
    [{ window: [{ ...entry, groupby: null }] }, 'groupby'],
    [{ window: [{ ...entry, groupby: ['a', 'a'] }] }, 'repeats'],
    [{ window: [entry, entry] }, 'its own "as"'],
    [{ window: [{ ...entry, frame: 3 }] }, 'belongs to a rolling window'],
    [{ window: [{ ...entry, operation: 'rolling' }] }, 'frame of 1 to 1000'],
    [{ window: [{ ...entry, operation: 'change', mode: 'rate', unit: 'day' }] }, 'needs "time-field"'],
    [{ window: [{ ...entry, operation: 'change', unit: 'day' }] }, 'need mode rate'],
    [{ limit: 100_001 }, 'limit must be'],
    [{ facet: { field: 'a', row: 'a', as: 'rows' } }, 'either "field"'],
    [{ facet: { field: 'a', as: 'facet-row' } }, 'other than'],
  ])('%j', (query, message) => {
    const running = () => run({}, { name: 'other', from: 't', ...query });
    expect(running).toThrow(QueryError);
    expect(running).toThrow(message);
  });

  test('a chain of more than 32 queries', () => {
    const chain = (length) =>
      Array.from({ length }, (_, n) => ({ name: `c${n}`, from: n ? `c${n - 1}` : 't' }));
    expect(run({}, ...chain(32))).toEqual(sources.t);
    expect(() => run({}, ...chain(33))).toThrow('chain of more than 32');
    expect(runQuery({ sources, queries: chain(128), name: 'c127', extensions: ['long-plans'] })).toEqual(
      sources.t,
    );
    expect(() => run({}, ...chain(2000).reverse())).toThrow('chain of more than 32');
  });
});

describe('only a definition that runs is refused for', () => {
  test.each([
    [{ from: 'nowhere' }, 'no source or query called "nowhere"'],
    [{ joins: [{ ...join, fields: undefined }] }, 'needs "fields"'],
    [{ joins: [{ ...join, fields: [{ field: 'a' }] }] }, 'needs "as"'],
    [{ filter: { predicates: [{ equals: 1 }] } }, 'needs "field"'],
    [{ filter: { search: { query: 'x' } } }, 'needs "fields"'],
    [computing({ value: [1] }), 'a list or an object'],
    [computing({ context: 'now' }), 'cannot be "now"'],
    [
      { aggregate: { values: [{ ...value, filter: { predicates: [{ field: 'a', gte: 1 }] } }] } },
      'exactly one of',
    ],
    [
      { aggregate: { values: [{ ...value, filter: { predicates: [{ field: 'a', in: [null] }] } }] } },
      'booleans only',
    ],
    [{ 'temporal-series': { ...series, measures: [] } }, 'a measure or a map'],
    [{ 'temporal-series': { ...series, trend: { direction: 'a' } } }, 'needs shape groups'],
    [{ 'temporal-series': { ...series, link: 'a' } }, 'need shape panels'],
    [{ predict: [{ field: 'a', on: ['a', 'b'], as: 'c', method: 'log' }] }, 'takes 1, not 2'],
    [{ select: [{ as: 'a' }] }, 'needs "field"'],
    [{ 'order-by': [{ field: 'a', direction: 'up' }] }, 'cannot be "up"'],
  ])('%j', (query, message) => {
    expect(run({}, { name: 'other', from: 't', ...query })).toEqual(sources.t);
    expect(() => run(query)).toThrow(message);
  });
});

test('a unit that date-bucket cannot use is quoted as the JSON that it is', () => {
  const compute = [
    { as: 'day', function: 'date-bucket', args: [{ value: '2026-03-02' }, { field: 'unit' }] },
  ];
  const input = { sources: { t: [{ unit: { of: 'day' } }] }, queries: [{ name: 'q', from: 't', compute }] };
  expect(() => runQuery({ ...input, name: 'q' })).toThrow('cannot use the unit {"of":"day"};');
});
