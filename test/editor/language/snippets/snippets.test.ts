import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { complete } from '../../../../editor/language/completion/complete.js';
import { checkPreview } from '../../../../validators/check-preview.js';
import { recipes } from '../../../../validators/recipes/index.js';
import { accept, caret, costs, documentWith, inQuery, labels } from '../support.js';

const clean = { ok: true, errors: [], warnings: [] };

test.each(['|', '# Mine\r\n|', '{|}'])('a new document in %j is valid', (marked) => {
  expect(checkPreview(accept(marked, 'new document'))).toEqual(clean);
});

test('a name that a snippet repeats is one placeholder', () => {
  const { snippet } = complete(caret('|')).suggestions.find(({ label }) => label === 'new document');
  expect(snippet.match(/\$\{\d+:costs\}/g)).toEqual(['${3:costs}', '${3:costs}', '${3:costs}']);
});

test.each(labels(documentWith({ queries: '- |' }), 'snippet'))(
  '"%s" and then a table make a valid document',
  (label) => {
    const withQueries = accept(documentWith({ queries: '- |', views: '- VIEW' }), label);
    expect(checkPreview(accept(withQueries.replace('VIEW', '|'), 'view: table'))).toEqual(clean);
  },
);

test('a recipe of several queries reads the same in every style', () => {
  const { title, queries } = recipes.find((recipe) => parse(recipe.queries).length > 2);
  const insert = (marked) => accept(marked, `recipe: ${title}`);
  const afterCosts = insert(documentWith({ queries: `${costs}\n|` }).replaceAll('\n', '\r\n'));
  expect(afterCosts).toBe(documentWith({ queries: `${costs}\n${queries}` }).replaceAll('\n', '\r\n'));
  expect(parse(insert('dashboard: { queries: [|] }')).dashboard.queries).toEqual(parse(queries));
  expect(JSON.parse(insert('{"dashboard": {"queries": [{|}]}}')).dashboard.queries).toEqual(parse(queries));
});

test('an empty line after a query or a view starts the next, even from the margin', () => {
  const text = documentWith({});
  expect(accept(text.replace('  pages:', '\n|\n  pages:'), 'name')).toBe(
    text.replace('  pages:', '\n    - name: |\n  pages:'),
  );
  expect(checkPreview(accept(`${text}ch|`, 'chart: pie')).errors).toEqual([]);
  expect(labels(text.replace('      limit', '|\n      limit'))).toEqual([]);
});

const everyType = costs.replace('[repository]', '[started-at, repository, engine]');

test.each(labels(documentWith({ views: '- |' }), 'snippet'))(
  '"%s" is valid over the query that awaits a view',
  (label) => {
    expect(checkPreview(accept(documentWith({ queries: everyType, views: '- |' }), label)).errors).toEqual(
      [],
    );
  },
);

test('a second table gets an id of its own, and starts closed', () => {
  const first = accept(documentWith({ views: '- |\n- NEXT' }), 'view: table');
  expect(checkPreview(accept(first.replace('NEXT', '|'), 'view: table')).errors).toEqual([]);
});

test('any other mapping can start with its required keys, while it is empty', () => {
  expect(accept(inQuery('joins:\n  - |'), 'source, on, fields')).toBe(
    inQuery(
      'joins:\n  - source: |\n    on:\n      - left: |\n        right: |\n    fields:\n      - field: |\n        as: |',
    ),
  );
  expect(labels(inQuery('joins:\n  - type: left\n    |'), 'snippet')).toEqual([]);
});
