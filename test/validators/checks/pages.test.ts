import { describe } from 'vitest';
import { dashboardWith, indented, notice, testRules } from '../rule-cases.js';

const FIRST_LINE = 'experimental: true,';
const pageRules = {
  at: '$.dashboard.pages[0]',
  documentWith: (keys) => dashboardWith({ pages: `- {${FIRST_LINE}\n        ${indented(keys)}}` }),
};
const custom = (keys, views = notice) => `id: home, kind: custom, views: [${views}], ${keys}`;
const metric = (id, keys = '') =>
  `{id: ${id},\nmark: metric, data: {source: rows}, encoding: {value: {field: aic}}, ${keys}}`;
const table = (id, keys = '') =>
  `{id: ${id},\nmark: table, data: {source: rows}, encoding: {columns: [{field: run}]}, ${keys}}`;

describe('keys of a page', () => {
  // prettier-ignore
  testRules(pageRules, [
    [`kind: custom, views: [${notice}], id: «Home|home»`, 'E005', 'id', 'Home'],
    [`kind: custom, views: [${notice}], id: «detail|home»`, 'E003', '$.dashboard.pages[1].id', 'detail'],
    [`id: home, views: [${notice}], kind: «special|custom»`, 'E005', 'kind', 'special'],
    [`id: home, kind: custom«|, views: [${notice}]»`, 'E003', 'views', FIRST_LINE],
    [custom('', `«|${notice}»`), 'E003', 'views', '[]'],
    [custom('', `«missing|${notice}»`), 'E010', 'views[0]', 'missing'],
    [custom('', `${metric('a')}, ${metric('«a|b»')}`), 'E003', 'views[1].id', 'a'],
    [custom('«page: runs|»'), 'E004', 'page', 'page'],
    [custom('icon: «nothing-like-it|server»'), 'E005', 'icon', 'nothing-like-it'],
    [custom('filter-bar: «{}|true»'), 'E003', 'filter-bar', '{}'],
    [custom('query-binding: «all|page»'), 'E005', 'query-binding', 'all'],
    [custom('requires: {capability: «root|admin»}'), 'E005', 'requires.capability', 'root'],
    [custom('navigation-indicator: {label: L, any: [«|rows»]}'), 'E003', 'navigation-indicator.any', '[]'],
    [custom('objective: "« |a»"'), 'E003', 'objective', '" "'],
    [custom(`acceptance: ${'a'.repeat(512)}«a|»`), 'E003', 'acceptance', 'a'.repeat(513)],
    [custom(`intent: ${'i'.repeat(8000)}«i|»`), 'E003', 'intent', 'i'.repeat(8001)],
  ]);
});

describe('disclosure and nesting', () => {
  const four = ['a', 'b', 'c', 'd'].map((id) => metric(id)).join(', ');
  const hidden = 'disclosure: supplemental';
  // prettier-ignore
  testRules(pageRules, [
    [custom('', `${four}, ${metric('e', '«disclosure: essential|»')}`), 'E013', 'views', 'views'],
    [custom('', `${four}, ${metric('e', 'disclosure: «suplemental|supplemental»')}`), 'E005', 'views[4].disclosure', 'suplemental'],
    [custom('', metric('a', `«${hidden}|»`)), 'E013', 'views', 'views'],
    [custom('', `${table('a')}, ${table('b', `«|${hidden}»`)}`), 'E013', 'views[1].disclosure', 'id: b,'],
    [custom('', `${table('a')}, ${table('b', 'locked: «false|true»')}`), 'E013', 'views[1].disclosure', 'id: b,'],
    [custom('', `${table('a')}, ${table('b')}`).replace('home', '«home|insights»'), 'E013', 'views[1].disclosure', 'id: b,'],
    [custom('', table('a', `«${hidden}|»`)), 'E013', 'views[0].disclosure', 'supplemental'],
    [custom('', `${table('a')}, ${table('b', `${hidden}, «title|disclosure-label»: More`)}`), 'E013', 'views[1].title', 'title'],
    [custom('', metric('a', 'views: []«|, locked: true»')), 'E014', 'views[0].views', 'views'],
  ]);
});

describe('sections', () => {
  const rules = {
    at: `${pageRules.at}.sections`,
    documentWith: (sections) =>
      pageRules.documentWith(custom(`sections: [\n${sections}]`, `${metric('a')}, ${metric('b')}`)),
  };
  const whole = (keys) => `{id: all,\nlayout: full, views: [a, b], ${keys}}`;
  // prettier-ignore
  testRules(rules, [
    ['{id: all, views: [a, b]«|, layout: wide»}', 'E005', '[0].layout', '{id: all, views: [a, b]}'],
    ['{id: all, layout: full, views: [a, «c|b»]}', 'E003', '[0].views[1]', 'c'],
    ['{id: all, layout: full, views: [a«|, b»]}', 'E003', '', 'sections'],
    ['{id: all, layout: full, views: [«b, a|a, b»]}', 'E003', '[0].views[0]', 'b'],
    ['{id: all, layout: full, views: [a, b«, a|»]}', 'E003', '[0].views[2]', 'a'],
    ['{id: one, layout: full, views: [a]}, {id: «one|two», layout: full, views: [b]}', 'E003', '[1].id', 'one'],
    [whole('count-source: engines«|, count-label: L»'), 'E003', '[0].count-label', 'id: all,'],
    [whole('count-label: L«|, count-source: runs»'), 'E003', '[0]', 'id: all,'],
    [whole('count-label: L, count-source: «nothing-like-it|runs»'), 'E005', '[0].count-source', 'nothing-like-it'],
    [whole('count-label: L, count-sources: [rows]«|, count-field: aic»'), 'E003', '[0].count-field', 'id: all,'],
    [whole('count-label: L, count-field: aic, count-sources: [rows, «engines|usage»]'), 'E010', '[0].count-field', 'aic'],
  ]);
});

describe('routes', () => {
  const tab = (id, page = 'detail') => `{id: ${id}, label: L, icon: play, page: ${page}}`;
  // prettier-ignore
  testRules({ at: `${pageRules.at}.route`, documentWith: (keys) => pageRules.documentWith(custom(`route: {${keys}}`)) }, [
    ['«|hash-query-parameter: run»', 'E003', '', '{}'],
    ['navigation-page: «home|detail»', 'E003', 'navigation-page', 'home'],
    ['navigation-page: «other|detail»', 'E003', 'navigation-page', 'other'],
    [`tabs: [${tab('a', '«other|home»')}]`, 'E003', 'tabs[0].page', 'other'],
    [`tabs: [${tab('a')}, ${tab('«a|b»')}]`, 'E004', 'tabs[1].id', 'a'],
    [`tabs: [${tab('a')}], tab: «b|a»`, 'E003', 'tab', 'b'],
    ['breadcrumbs: [{page: detail}, {page: «detail|home»}]', 'E004', 'breadcrumbs[1].page', 'detail'],
    ['breadcrumbs: [{page: detail, parameters: [a, «a|b»]}]', 'E003', 'breadcrumbs[0].parameters[1]', 'a'],
    ['hash-query-parameter: run, availability-view: notice«|, navigation-page: detail»', 'E003', 'navigation-page', 'route'],
    ['navigation-page: detail, availability-view: «one|notice»', 'E003', 'availability-view', 'one'],
    ['navigation-page: detail, partial-message: "« |P»"', 'E003', 'partial-message', '" "'],
  ]);
});

describe('forms', () => {
  const rules = {
    at: `${pageRules.at}.form.fields[0]`,
    documentWith: (keys) => pageRules.documentWith(custom(`form: {fields: [{label: L,\n${keys}}]}`)),
  };
  const slider = 'id: floor, control: slider, min: 0, max: 9';
  const radio = 'id: owner, control: radio';
  const options = (...values) =>
    `options: [${values.map((value) => `{value: ${value}, label: L}`).join(', ')}]`;
  // prettier-ignore
  testRules(rules, [
    ['id: «other|owner», control: text, default: ""', 'E015', 'id', 'other'],
    ['id: owner, control: «checkbox|text», default: «true|a»', 'E011', 'control', 'checkbox'],
    ['id: owner, control: text, default: «1|"1"»', 'E003', 'default', '1'],
    ['id: owner, control: text, default: a«, min: 1|»', 'E003', 'min', 'min'],
    [`${slider}, default: 1«|, step: 1»`, 'E003', 'step', 'label: L,'],
    [`${slider}, step: 1, default: «10|9»`, 'E003', '', 'label: L,'],
    [`${radio}, default: a«|, ${options('a', 'b')}»`, 'E003', 'options', 'label: L,'],
    [`${radio}, default: «c|b», ${options('a', 'b')}`, 'E003', 'default', 'c'],
    [`${radio}, default: a, ${options('a', '«a|b»')}`, 'E003', 'options[1].value', 'a'],
    [`${radio}, default: a, ${options('a', '«1|b»')}`, 'E003', 'options[1].value', '1'],
  ]);
  // prettier-ignore
  testRules(pageRules, [
    [custom('form: {update: {strategy: debounce, delay-ms: «49|50»}, fields: [{id: owner, label: L, control: text, default: a}]}'), 'E003', 'form.update.delay-ms', '49'],
  ]);
});

describe('parameters', () => {
  const documentWith = (keys) => `language-version: "0.1.0"
dashboard: {id: demo, title: Demo, pages: [{${indented(custom(keys, metric('a')))}}],
  queries: [{name: scaled, subject: S, from: runs, parameters: [{name: rate, type: number}],
    compute: [{as: aic, function: product, args: [{field: aic-total}, {parameter: rate}]}]},
    {name: rows, subject: S, from: scaled}]}`;
  // prettier-ignore
  testRules({ at: '$.dashboard', documentWith }, [
    ['«|form: {fields: [{id: rate, label: L, control: slider, min: 1, max: 2, step: 1, default: 1}]}»', 'E010', 'queries[0].compute[0].args[1].parameter', 'rate'],
  ]);
});

describe('built-in pages', () => {
  const state = 'data-state: {availability: true}';
  const view = (source, fields) =>
    `{id: all,\nmark: table, data: {source: ${source}}, encoding: {columns: [${fields}]}}`;
  const both = '{field: workflow-active}, {field: rollout-mode}';
  const builtIn = (views, keys = '') =>
    `id: home, kind: built-in, page: workflows, definition: {${state}, views: [${views}]}, ${keys}`;
  // prettier-ignore
  testRules(pageRules, [
    [builtIn(view('workflows', both)).replace('page: workflows', 'page: «flows|workflows»'), 'E005', 'page', 'flows'],
    [builtIn(view('workflows', both), `«views: [${notice}]|»`), 'E004', 'views', 'views'],
    [builtIn(view('workflows', both)).replace('true', '«false|true»'), 'E003', 'definition.data-state.availability', 'false'],
    [builtIn(view('«runs|workflow-identities»', both)), 'E003', 'definition.views', 'views'],
    [builtIn(view('workflows', `«{field: workflow-active}|${both}»`)), 'E003', 'definition.views', 'views'],
    [builtIn('{id: a,\nmark: element, element: entity-route, data: {sources: [«runs|workflows»]}}'), 'E003', 'definition.views', 'views'],
  ]);
});
