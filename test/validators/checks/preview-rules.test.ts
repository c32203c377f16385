import { describe } from 'vitest';
import { checkPreview } from '../../../validators/check-preview.js';
import { notice, testRules } from '../rule-cases.js';

const REFUSED = 'QUERY-EDITOR';
const columns = 'encoding: {columns: [{field: engine}]}';
const table = `{id: rows, mark: table, data: {source: rows, limit: 50}, ${columns}}`;
const card = 'id: run-card, icon: play, title: {field: run}, labels: [], details: [{field: engine}]';

function preview({
  dashboard = '',
  limit = 'limit: 50',
  queries = '',
  page = 'id: query-preview',
  view = table,
  pages = '',
}) {
  return `language-version: "0.1.0"
dashboard: {id: demo, title: Demo, ${dashboard}
  queries: [{name: feed, subject: S, from: runs}, {name: rows,
    subject: S, from: feed, ${limit}}, ${queries}],
  pages: [{kind: custom, views: [${view}], ${page}}, ${pages}]}`;
}

describe('preview rules', () => {
  const list = (keys) => ({
    dashboard: `card-templates: [{${card}}],`,
    view: `{id: a, mark: list, data: {source: rows, limit: 50}, ${columns}, list: {style: entity-cards, icon: play, card: run-card${keys}}}`,
  });
  const filtered = (source) =>
    table.replace(
      'mark',
      `filter-bar: {filters: [{id: a, label: L, groups: [{label: L, field: engine, source: ${source}, value-field: engine}]}]}, mark`,
    );
  const layered =
    '{id: a, mark: chart, data: {source: rows}, layer: [{chart: rule, encoding: {y: {field: aic-total}}}]}';
  const onPage = (key, value, mended = '') => [
    preview({ page: `id: query-preview, «${key}: ${value}|${mended}»` }),
    REFUSED,
    `pages[0].${key}`,
    key,
  ];
  const inView = (key, value, mended = '') => [
    preview({ view: table.replace('mark', `«${key}: ${value},|${mended}» mark`) }),
    REFUSED,
    `pages[0].views[0].${key}`,
    key,
  ];
  const inDashboard = (key, value) => [preview({ dashboard: `«${key}: ${value},|»` }), REFUSED, key, key];

  // prettier-ignore
  testRules({ at: '$.dashboard', check: checkPreview, documentWith: (text) => text }, [
    [preview({ pages: `«{id: two,\n    kind: custom, views: [${table}]}|»` }), REFUSED, 'pages[1]', 'id: two,'],
    [preview({ page: 'id: «costs|query-preview»' }), REFUSED, 'pages[0].id', 'costs'],
    inDashboard('views', `[${notice}]`),
    inDashboard('navigation', '[{pages: [query-preview]}]'),
    inDashboard('callouts', '[{id: a, title: T, description: D}]'),
    [preview({ dashboard: `card-templates: [{${card}«, drill: {type: external, field: run-link}|»}],` }), REFUSED, 'card-templates[0].drill', 'drill'],
    onPage('route', '{hash-query-parameter: run}'),
    onPage('pull-refresh', 'true', 'pull-refresh: false'),
    onPage('retain-on-navigation', 'true', 'retain-on-navigation: false'),
    [preview({ limit: 'limit: 5, parameters: [{name: a, type: string}]', page: 'id: query-preview, «form: {fields: [{id: a, label: L, control: text, default: a}]}|»' }), REFUSED, 'pages[0].form', 'form'],
    [preview({ view: `${table}«, ${notice}|»` }), REFUSED, 'pages[0].views[1].mark', 'callout'],
    [preview({ limit: 'limit: 5, parameters: [{name: a, type: string}], filter: {predicates: [{field: run, equals: «{parameter: a}|b»}]}' }), 'E010', 'queries[1].filter.predicates[0].equals.parameter', 'a'],
    inView('requires', '{backend: hosted, message: M}'),
    inView('lazy-list', 'true', 'lazy-list: false,'),
    [preview({ view: table.replace('columns', '«actions: [{presentation: copy-prompt, intent: I, context: [run]}], |»columns') }), REFUSED, 'pages[0].views[0].encoding.actions', 'actions'],
    [preview(list('«, drill: {type: external, field: run-link}|»')), REFUSED, 'pages[0].views[0].list.drill', 'drill'],
    [preview(list('«, view-all: {page: query-preview}|»')), REFUSED, 'pages[0].views[0].list.view-all', 'view-all'],
    [preview({ view: table.replace(', limit: 50', '«|, limit: 200»') }), REFUSED, 'pages[0].views[0].data.limit', 'data'],
    [preview({ limit: '«|limit: 1»' }), REFUSED, 'queries[1].limit', 'name: rows,'],
    [preview({ limit: 'limit: «51|50»' }), REFUSED, 'queries[1].limit', '51'],
    [preview({ limit: 'limit: «201|200»', view: layered }), REFUSED, 'queries[1].limit', '201'],
    [preview({ view: filtered('«runs|options»'), queries: '«|{name: options, subject: S, from: runs, limit: 50}»' }), REFUSED, 'pages[0].views[0].filter-bar.filters[0].groups[0].source', 'runs'],
    [preview({ view: filtered('options'), queries: '{name: options, subject: S, from: runs, limit: «60|50»}' }), REFUSED, 'queries[2].limit', '60'],
    [preview({ view: table.replace('mark: table', 'mark: metric«, lazy-list: true|»').replace(columns, 'encoding: {value: {field: run}}') }), 'E003', 'pages[0].views[0].lazy-list', 'lazy-list'],
  ]);
});
