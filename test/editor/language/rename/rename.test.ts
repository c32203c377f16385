import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { prepareRename, rename } from '../../../../editor/language/rename/rename.js';
import { applyEdits } from '../../../../editor/language/text.js';
import { checkPreview } from '../../../../validators/check-preview.js';
import { caret, costs, documentWith, inQuery } from '../support.js';

function renamed(marked, name) {
  const at = caret(marked);
  const edits = rename({ ...at, name });
  return edits.refusal ?? applyEdits(at.text, edits);
}

/** Each `@` stands for the name, and renaming from any of them must change exactly those. */
function expectRenames(template, from, to) {
  const parts = template.split('@');
  expect(checkPreview(parts.join(from)).errors).toEqual([]);
  for (let index = 1; index < parts.length; index++) {
    const marked = `${parts.slice(0, index).join(from)}${from[0]}|${from.slice(1)}${parts.slice(index).join(from)}`;
    expect(renamed(marked, to)).toBe(parts.join(to));
  }
}

const counted = (name, from, as) =>
  `- { name: ${name}, subject: Rows., from: ${from}, aggregate: { values: [{ field: id, reducer: count, as: ${as} }] } }`;
const tableOf = (source, field) =>
  `- { id: costs, mark: table, data: { source: ${source}, limit: 20 }, encoding: { columns: [{ field: ${field} }] } }`;

test('renames a query wherever it is read, and no id, field or comment of that name', () => {
  const queries = `${costs.replace('name: costs', 'name: @ # costs').replace('as: spend', 'as: costs')}
- name: next
  subject: costs
  from: '@'
  union: [@]
  joins: [{ source: "@", on: [{ left: costs, right: costs }], fields: [{ field: costs, as: again }] }]
  limit: 20`;
  const views = `${tableOf('next', 'costs')}\n- { id: all, mark: metric, data: { source: @, limit: 20 }, encoding: { value: { field: costs } } }`;
  expectRenames(documentWith({ queries, views }), 'costs', 'spending');
});

test('a query that took the name of its own table can be renamed out of the mistake', () => {
  const named = (name) =>
    documentWith({ queries: costs.replace('costs', name), views: tableOf(name.replace('|', ''), 'spend') });
  expect(renamed(named('|runs'), 'spending')).toBe(named('spending'));
});

test('follows a field through queries, views and cards, and stops where it is named anew', () => {
  const queries = `${costs.replace('as: spend', 'as: @')}
- name: kept
  subject: spend
  from: costs
  filter: { predicates: [{ field: @, equals: spend }] }
  select: [{ field: @ }, { field: repository }]
  order-by: [{ field: @ }]
  limit: 20
- name: anew
  subject: The total.
  from: kept
  aggregate: { values: [{ field: @, reducer: sum, as: spend }] }
  order-by: [{ field: spend }]
  limit: 1`;
  const views = `${tableOf('anew', 'spend')}
- id: cards
  mark: list
  list: { style: entity-cards, icon: repo, card: tile }
  data: { source: kept, limit: 20, order-by: [{ field: @, direction: desc }] }
  encoding: { columns: [{ field: @ }] }`;
  const more =
    'card-templates: [{ id: tile, icon: repo, title: { field: repository }, labels: [], details: [{ field: @ }] }]';
  expectRenames(documentWith({ queries, views, more }), 'spend', 'credits');
});

test('renames both branches of a union, which must stay one field', () => {
  const queries = [
    counted('a', 'runs', '@'),
    counted('b', 'tools', '@'),
    '- { name: both, subject: All., from: a, union: [b], limit: 2 }',
  ];
  expectRenames(
    documentWith({ queries: queries.join('\n'), views: tableOf('both', '@') }),
    'total',
    'row-count',
  );
});

test("a view's order follows the default name of its aggregate", () => {
  const chart = (field) => `\
- id: bars
  mark: chart
  data: { source: costs, limit: 20, order-by: [{ field: max-${field.replace('|', '')}, direction: desc }] }
  encoding: { x: { field: repository }, y: { field: ${field}, aggregate: max } }`;
  expect(renamed(documentWith({ views: chart('spend|') }), 'cost')).toBe(
    documentWith({ queries: costs.replace('spend', 'cost'), views: chart('cost') }),
  );
});

test('keeps JSON valid, and quotes a name that YAML would take for something else', () => {
  const json = JSON.stringify(parse(documentWith({})));
  expect(renamed(json.replace('"spend', '"|spend'), 'cost')).toBe(json.replace('spend', 'cost'));
  expect(renamed(documentWith({}).replace('spend', '|spend'), 'null')).toContain("as: 'null'");
});

const onField = documentWith({}).replace('spend', '|spend');
const onQuery = inQuery('limit: 1').replace('name: next', 'name: |next');
const apart = [
  counted('a', 'runs', '|x'),
  counted('b', 'tools', 'y'),
  '- { name: both, from: a, union: [b] }',
].join('\n');
const summed = `- { id: sum, mark: metric, data: { source: costs, limit: 20 }, encoding: { value: { field: |aic, aggregate: sum } } }`;

test.each([
  ["a table's field", inQuery('select: [{ field: |engine }]'), 'motor', 'named by the table runs'],
  ['a table', inQuery('union: [|tools]'), 'calls', 'is a table'],
  ['a key', inQuery('|limit: 1'), 'most', 'Put the caret on'],
  ['a bad name', onField, 'My Cost', 'A name must be lower-case words'],
  ['no name', onField, '', 'A name must be lower-case words'],
  ['a field in use', onField, 'repository', 'That would break the document.'],
  ['a query in use', onQuery, 'costs', 'used twice'],
  ["a table's name", onQuery, 'tools', 'That would break the document.'],
  ['a merge in a union', documentWith({ queries: apart }), 'y', 'already means something else'],
  [
    'a name that a view cannot sum',
    documentWith({ queries: costs.replace('spend', 'aic'), views: summed }),
    'cost',
    'That would break the document.',
  ],
  ['a name that time windows test', onField, 'observed-at', 'the rows could change'],
  [
    'a name that a filter tests',
    `${onField}  defaults: { filters: { engine: a } }`,
    'engine',
    'the rows could change',
  ],
  [
    'a measure of a series',
    inQuery('compute: [{ as: |n }]\ntemporal-series: { measures: [{ field: n }] }'),
    'm',
    'the rows could change',
  ],
  [
    'a hopeless text',
    `${onQuery}  card-templates: [${'{},'.repeat(200)}]`,
    'other',
    'Mend some of the errors',
  ],
  ['a syntax error', `${onField}  units: [`, 'cost', 'Mend the syntax error'],
])('refuses %s, and says why', (_, marked, name, reason) => {
  expect(rename({ ...caret(marked), name }).refusal).toContain(reason);
});

test('says what would be renamed before asking for a name', () => {
  const start = onField.indexOf('|');
  expect(prepareRename(caret(onField))).toEqual({ name: 'spend', span: [start, start + 5] });
});
