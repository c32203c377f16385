import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { complete } from '../../../../editor/language/completion/complete.js';
import { accept, caret, documentWith, inQuery, inView, labels } from '../support.js';

const filter = (predicate) => inQuery(`filter: { predicates: [{ ${predicate} }] }`);
const ofRuns = (name) => ({ table: 'runs', name });
const renamed = `\
- { name: first, from: domains, select: [{ field: decision, as: verdict }] }
- { name: second, from: first, filter: { predicates: [{ field: verdict, equals: | }] } }`;

test.each([
  ['equals', filter('field: engine, equals: |'), ofRuns('engine')],
  ['in', filter('in: [a, |], field: engine'), ofRuns('engine')],
  [
    'a filter of a value',
    inQuery('aggregate: { values: [{ filter: { predicates: [{ field: event, equals: | }] } }] }'),
    ofRuns('event'),
  ],
  [
    'equals-any',
    inQuery('compute: [{ function: equals-any, args: [{ field: engine }, { value: | }] }]'),
    ofRuns('engine'),
  ],
  ['a renamed field', documentWith({ queries: renamed }), { table: 'domains', name: 'decision' }],
  [
    'filters on a field that the query drops',
    inView('mark: table\ndata: { source: costs, filters: { engine: | } }'),
    ofRuns('engine'),
  ],
  [
    'a scope',
    inView('mark: table\ndata: { source: costs, scope: { repositories: [|] } }'),
    ofRuns('repository'),
  ],
  [
    'the defaults',
    documentWith({ more: 'defaults:\n  scope:\n    workflows:\n      - |' }),
    ofRuns('workflow'),
  ],
  ['a time', filter('field: started-at, equals: |'), undefined],
])('says where the values of %s come from', (_, marked, origin) => {
  expect(complete(caret(marked)).lookUp).toEqual(origin);
});

test("lists the data's values with their counts, then the catalogue's, less those already written", () => {
  const common = [
    { value: 'timed_out', rows: 1200 },
    { value: 'success', rows: 2 },
    { value: 'odd', rows: 1 },
  ];
  const { suggestions } = complete({ ...caret(filter('field: run-conclusion, in: [success, |]')), common });
  expect(suggestions.slice(0, 3).map(({ label, summary }) => [label, summary])).toEqual([
    ['timed_out', '1,200 rows'],
    ['odd', '1 row'],
    ['failure', ''],
  ]);
  expect(suggestions.at(-1)).toMatchObject({ label: 'unknown', summary: 'no value' });
});

test("a view's closed filter takes the language's spelling, and not the data's", () => {
  const marked = inView('mark: table\ndata: { source: costs, filters: { run-conclusion: | } }');
  expect(labels(marked)).toContain('timed-out');
  expect(complete(caret(marked)).lookUp).toBeUndefined();
});

test.each([
  'Copilot CLI',
  '123',
  'true',
  'null',
  'a: b',
  'a, b',
  '#1',
  "it's",
  '*',
  '${1:x} \\ «y»',
  'two\nlines',
  ' x',
])('the value %j reads back as itself', (value) => {
  const inBlock = inQuery('filter:\n  predicates:\n    - field: engine\n      equals: |');
  for (const marked of [inBlock, filter('field: engine, equals: |'), filter("field: engine, equals: '|'")]) {
    const { queries } = parse(accept(marked, value, [{ value, rows: 1 }])).dashboard;
    expect(queries[1].filter.predicates).toEqual([{ field: 'engine', equals: value }]);
  }
});

test('a value with spaces replaces all that was typed of it, without needless quotes', () => {
  const common = [{ value: 'Claude Code', rows: 1 }];
  expect(accept(filter('field: engine, equals: Claude C|'), 'Claude Code', common)).toBe(
    filter('field: engine, equals: Claude Code'),
  );
});
