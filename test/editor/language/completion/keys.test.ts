import { expect, test } from 'vitest';
import { complete } from '../../../../editor/language/completion/complete.js';
import { accept, caret, costs, documentWith, inQuery, inView, labels, ofCosts } from '../support.js';

const keys = (marked) => labels(marked, 'key');

test('offers the keys that are not yet written, required ones first', () => {
  const offered = keys(documentWith({ queries: '- limit: 5\n  name: costs\n  |' }));
  expect(offered.slice(0, 2)).toEqual(['subject', 'from']);
  expect(offered).toContain('aggregate');
  expect(offered).not.toContain('limit');
  expect(offered).not.toContain('name');
});

test.each([
  ['mark: metric', ['value', 'href']],
  ['mark: table', ['columns', 'href']],
  ['mark: chart\nchart: histogram', ['x', 'y', 'facet', 'row', 'column']],
  ['mark: chart\nchart: heatmap', ['x', 'y', 'color', 'href', 'facet', 'row', 'column']],
  ['mark: chart\nchart: swimlane', ['x', 'y', 'color', 'weight', 'href', 'facet', 'row', 'column']],
])('offers only the channels of %j', (mark, channels) => {
  expect(keys(inView(`${mark}\n${ofCosts}\nencoding:\n  |`))).toEqual(channels);
});

test('leaves out what belongs to other marks, and what a preview refuses', () => {
  const offered = keys(inView('mark: table\n|'));
  expect(offered.slice(0, 2)).toEqual(['data', 'encoding']);
  expect(offered).toContain('controls');
  expect(
    offered.filter((key) => ['chart', 'metric', 'list', 'lazy-list', 'requires', 'views'].includes(key)),
  ).toEqual([]);
});

test('knows what the rules between keys require and exclude', () => {
  expect(keys(inView('mark: table\ndata: { | }')).slice(0, 2)).toEqual(['source', 'limit']);
  expect(keys(inQuery('filter: { predicates: [{ field: run, gte: 1, | }] }'))).toEqual(['lt', 'optional']);
  const x = (field) =>
    keys(
      inView(
        `mark: chart\ndata: { source: runs }\nencoding:\n  y: { field: aic-total }\n  x: { field: ${field}, | }`,
      ),
    );
  expect(x('started-at')[0]).toBe('time-unit');
  expect(x('repository')).toEqual(['type', 'title', 'unit', 'format']);
});

test.each([
  ['a scalar', 'lim|', 'limit', 'limit: |'],
  ['a mapping', '|', 'aggregate', 'aggregate:\n  |'],
  ['a list of mappings', 'jo|', 'joins', 'joins:\n  - |'],
  ['a list of names', 'aggregate:\n  |', 'by', 'aggregate:\n  by: [|]'],
  ['after a dash', 'joins:\n  - |', 'on', 'joins:\n  - on:\n      - |'],
  ['where a dash is missing', 'joins:\n  |', 'on', 'joins:\n  - on:\n      - |'],
  ['after the last item', 'select:\n  - field: run\n  |', 'field', 'select:\n  - field: run\n  - field: |'],
  ['in place of a written key', 'li|mt: 5', 'limit', 'limit: 5'],
  ['before a comment', 'lim| # few', 'limit', 'limit: | # few'],
  ['in braces', 'filter: { | }', 'predicates', 'filter: { predicates: [{ | }] }'],
  ['where braces are missing', 'select: [|]', 'field', 'select: [{ field: | }]'],
  ['before another entry', 'select: [{ | as: id }]', 'field', 'select: [{ field: |, as: id }]'],
  ['in brackets left open', 'select: [{ fi|\nlimit: 5', 'field', 'select: [{ field: |\nlimit: 5'],
  ['below a broken line', 'union: [runs\nlim|', 'limit', 'union: [runs\nlimit: |'],
])('inserts a key: %s', (_, before, label, after) => {
  expect(accept(inQuery(before), label)).toBe(inQuery(after));
  const withCrlf = (text) => inQuery(text).replaceAll('\n', '\r\n');
  expect(accept(withCrlf(before), label)).toBe(withCrlf(after));
});

test.each([
  ['{"dashboard": {"ti|"}}', 'title', '{"dashboard": {"title": |}}'],
  ['{"dashboard": {"ti|', 'title', '{"dashboard": {"title": |'],
  ['{"dashboard": {"|": "A"}}', 'title', '{"dashboard": {"title": "A"}}'],
  [
    '{"dashboard": {\n  "id": "a"\n  |\n}}',
    'queries',
    '{"dashboard": {\n  "id": "a",\n  "queries": [{ | }]\n}}',
  ],
  ['{"dashboard": {\n  |\n  "id": "a"\n}}', 'title', '{"dashboard": {\n  "title": |,\n  "id": "a"\n}}'],
])('inserts a key in the JSON %j', (before, label, after) => {
  expect(accept(before, label)).toBe(after);
});

test.each([
  ['a comment', inQuery('# lim|')],
  ['a block of text', inQuery('description: >\n  lim|')],
  ['free text', inQuery('description: all the |')],
  ['an unknown key', inQuery('constructor:\n  |')],
  ['a document with an alias', `${documentWith({ queries: costs })}a: &a [*a]\n|`],
  ['a document nested too deeply', `a: ${'['.repeat(5000)}|`],
])('offers nothing in %s', (_, marked) => {
  expect(labels(marked)).toEqual([]);
});

test('copes with the caret at the end of any beginning of a document', () => {
  const text = inView(`mark: chart\n${ofCosts}\nencoding: { x: { field: "repository" } }`);
  for (let length = 0; length <= text.length; length += 3) {
    const { span } = complete(caret(`${text.slice(0, length)}|`)) ?? { span: [length, length] };
    expect(text.slice(...span)).not.toContain('\n');
    expect(span[1]).toBe(length);
  }
});
