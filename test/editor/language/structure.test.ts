import { expect, test } from 'vitest';
import { folds } from '../../../editor/language/folding.js';
import { outline } from '../../../editor/language/outline.js';
import { queryAt } from '../../../editor/language/query-at.js';
import { caret, documentWith, inQuery, inView } from './support.js';

test('the outline lists what has a name, in reading order', () => {
  const text = `${inQuery('limit: 1').replace('name: next', 'name:')}  units: { credits: { name: Credits } }`;
  const brief = ({ kind, detail, nameSpan, children }) => [
    `${kind} ${text.slice(...nameSpan)}: ${detail}`,
    ...children.map(brief),
  ];
  expect(outline(text).map(brief)).toEqual([
    ['query costs: Credits by repository.', ['field spend: ']],
    ['page query-preview: ', ['view rows: table']],
    ['unit credits: Credits'],
  ]);
});

test.each([
  [
    'a:\n  - b: 1\n    c:\n      d: 2\n\n  - e\nf: 1\n',
    [
      [1, 6],
      [2, 4],
      [3, 4],
    ],
  ],
  ['{\r\n  "a": [\r\n    1,\r\n    2\r\n  ],\r\n  "b": 1\r\n}', [[2, 4]]],
  ['a: [1,\nb: 2', undefined],
])('folds %j', (text, lines) => {
  expect(folds(text)?.map(({ start, end }) => [start, end])).toEqual(lines);
});

test.each([
  [inQuery('filter:\n  predicates: [{ field: |run }]\nlimit: 1'), { name: 'next', clause: 'filter' }],
  [inQuery('limit: 1').replace('    - name: next', '|    - name: next'), { name: 'next', clause: 'name' }],
  [documentWith({}).replace('limit: 20', 'limit: 20|'), { name: 'costs', clause: 'limit' }],
  [inView('mark: |table\ndata: { source: costs }'), { name: 'costs' }],
  [documentWith({}).replace('  pages', '|  pages'), undefined],
  [documentWith({}).replace('Costs', '|Costs'), undefined],
])('finds the query at the caret (%#)', (marked, query) => {
  const { text, offset } = caret(marked);
  expect(queryAt(text, offset)).toEqual(query);
});
