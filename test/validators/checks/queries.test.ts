import { describe, expect, it } from 'vitest';
import { readQuery } from '../../../validators/check-query.js';
import { indented, notice, testRules } from '../rule-cases.js';

function documentWith(query) {
  return `language-version: "0.1.0"
dashboard:
  id: demo
  title: Demo
  queries:
    - {name: early, subject: S, from: runs, aggregate: {by: [engine], values: [{field: id, reducer: count, as: n}]}}
    - {${indented(query)}}
    - {name: late, subject: S, from: runs}
  pages:
    - {id: home, kind: custom, navigation-indicator: {label: L, any: [early, tested, late]}, views: [${notice}]}
`;
}

const at = '$.dashboard.queries[1]';
const after = (start) => ({ at, documentWith: (keys) => documentWith(`name: tested,\n${start} ${keys}`) });
const overRuns = after('subject: S, from: runs,');
const times = (count, item) =>
  Array.from({ length: count }, (_, index) => item.replace('#', index)).join(', ');
const count = '{field: id, reducer: count, as: n}';

describe('names and inputs', () => {
  // prettier-ignore
  testRules(after(''), [
    ['from: runs«|, subject: S»', 'E003', 'subject', 'name: tested,'],
    ['subject: S«|, from: runs»', 'E003', 'from', 'name: tested,'],
    ['subject: S, «form|from»: runs', 'E004', 'form', 'form'],
    ['subject: S, from: «rnus|runs», select: [{field: engine}]', 'E005', 'from', 'rnus'],
    ['subject: S, from: «$runs|runs»', 'E005', 'from', '$runs'],
    ['subject: S, from: «late|early»', 'E005', 'from', 'late'],
    ['subject: S, from: «tested|early»', 'E005', 'from', 'tested'],
    ['subject: S, from: runs, union: [«nothing-here|usage»]', 'E005', 'union[0]', 'nothing-here'],
    ['subject: S, from: runs, union: [«|usage»]', 'E003', 'union', '[]'],
    [`from: runs, subject: ${'😀'.repeat(255)}, objective: ${'o'.repeat(257)}«o|»`, 'E003', 'objective', 'o'.repeat(258)],
  ]);
  // prettier-ignore
  testRules({ at, documentWith: (name) => documentWith(`subject: S, from: runs, name: ${name}`) }, [
    ['«runs|tested»', 'E005', 'name', 'runs'],
    ['«early|tested»', 'E005', 'name', 'early'],
    ['«Tested|tested»', 'E005', 'name', 'Tested'],
  ]);
  // prettier-ignore
  testRules(overRuns, [
    ['limit: «0|1»', 'E003', 'limit', '0'],
    ['limit: «1.5|15»', 'E003', 'limit', '1.5'],
    ['limit: «100001|100000»', 'E003', 'limit', '100001'],
    ['time: {range: «7m|7d»}', 'E010', 'time.range', '7m'],
    ['time: {«range: all, |»end: "2026-01-01T00:00:00Z"}', 'E010', 'time.range', 'range'],
    ['parameters: [{name: a, type: «date|string»}]', 'E005', 'parameters[0].type', 'date'],
    ['parameters: [{name: a, type: string}, {name: «a|b», type: string}]', 'E003', 'parameters[1].name', 'a'],
  ]);
});

describe('joins', () => {
  const on = 'on: [{left: engine, right: engine}]';
  const fields = 'fields: [{field: n, as: n}]';
  // prettier-ignore
  testRules({ ...overRuns, at: `${at}.joins[0]` }, [
    [`joins: [{source: «erly|early», ${on}, ${fields}}], select: [{field: n}]`, 'E005', 'source', 'erly'],
    [`joins: [{source: early, type: «outer|inner-many», ${on}, ${fields}}]`, 'E005', 'type', 'outer'],
    [`joins: [{source: early, «on: []|${on}», ${fields}}]`, 'E011', 'on', '[]'],
    [`joins: [{source: early, on: [{left: «n|engine», right: engine}], ${fields}}]`, 'E010', 'on[0].left', 'n'],
    [`joins: [{source: early, on: [{left: engine, right: «run|engine»}], ${fields}}]`, 'E010', 'on[0].right', 'run'],
    [`joins: [{source: early, on: [{left: «run-link|run», right: engine}], ${fields}}]`, 'E011', 'on[0].left', 'run-link'],
    [`joins: [{source: early, ${on}, fields: [{field: «run|n», as: m}]}]`, 'E010', 'fields[0].field', 'run'],
    [`joins: [{source: early, ${on}, fields: [{field: n, as: «run|m»}]}]`, 'E005', 'fields[0].as', 'run'],
    [`joins: [{source: early, ${on}, fields: [{field: n«|, as: m»}]}], select: [{field: m}]`, 'E003', 'fields[0].as', '{field: n}'],
    [`joins: [${times(4, `{source: early, ${on}, fields: [{field: n, as: n#}]}`)}\n«, {source: early, ${on}, ${fields}}|»]`, 'E003', `${at}.joins`, 'joins'],
  ]);
});

describe('filter', () => {
  const rules = {
    at: `${at}.filter.predicates[0]`,
    documentWith: (predicate) =>
      overRuns.documentWith(`filter: {predicates: [${predicate}]}, parameters: [{name: floor, type: number}],
      compute: [{as: one, function: literal, args: [{value: 1}]}]`),
  };
  // prettier-ignore
  testRules(rules, [
    ['{field: «one|run», equals: 1}', 'E010', 'field', 'one'],
    ['{field: «run-link|run», equals: null}', 'E011', 'field', 'run-link'],
    ['{field: run«|, includes: a, optional: true»}', 'E003', '', '{field: run}'],
    ['{field: run, gte: 1, «equals|lt»: 2}', 'E003', '', '{field: run, gte: 1, equals: 2}'],
    ['{field: run, «equal|equals»: 2}', 'E004', 'equal', 'equal'],
    ['{field: run, in: «a|[a]»}', 'E003', 'in', 'a'],
    ['{field: run, gte: {parameter: «ceiling|floor»}}', 'E010', 'gte.parameter', 'ceiling'],
  ]);
  // prettier-ignore
  testRules(overRuns, [
    ['filter: {predicates: [«|{field: run, in: []}»]}', 'E003', 'filter.predicates', '[]'],
    ['filter: {predicates: [{field: run, equals: 1}]«, search: {}|»}', 'E004', 'filter.search', 'search'],
    ['union: [domains], filter: {predicates: [{field: «domain|run», equals: a}]}', 'E011', 'filter.predicates[0].field', 'domain'],
  ]);
});

describe('compute', () => {
  const earlier = `{as: word, function: lower, args: [{field: engine}]},
    {as: test, function: equals-any, args: [{field: run}, {value: 1}]},
    {as: either, function: coalesce, args: [{field: word}, {value: none}]},
    {as: mixed, function: if, args: [{field: test}, {field: word}, {value: 0}]},
    {as: url, function: coalesce, args: [{field: run-link}, {value: null}]}`;
  const rules = {
    at: `${at}.compute[5]`,
    documentWith: (entry) =>
      overRuns.documentWith(`parameters: [{name: label, type: string}, {name: floor, type: number}],
      compute: [${earlier}, ${entry}]`),
  };
  // prettier-ignore
  testRules(rules, [
    ['{as: x, function: «lowercase|lower», args: [{field: run}]}', 'E005', 'function', 'lowercase'],
    ['{as: x, function: «constructor|lower», args: [{field: run}]}', 'E005', 'function', 'constructor'],
    ['{as: x, function: quotient, args: [{value: 1}«|, {value: 2}»]}', 'E003', 'args', '[{value: 1}]'],
    ['{as: «word|x», function: lower, args: [{field: run}]}', 'E005', 'as', 'word'],
    ['{as: x, function: lower, args: [{field: «x|word»}]}', 'E010', 'args[0].field', 'x'],
    ['{as: x, function: lower, args: [«run|{field: run}»]}', 'E003', 'args[0]', 'run'],
    ['{as: x, function: lower, args: [{field: run«, value: 1|»}]}', 'E003', 'args[0]', '{field: run, value: 1}'],
    ['{as: x, function: literal, args: [{value: «[1]|null»}]}', 'E003', 'args[0].value', '[1]'],
    ['{as: x, function: literal, args: [{context: «now|time-end»}]}', 'E005', 'args[0].context', 'now'],
    ['{as: x, function: «number|timestamp», args: [{field: started-at}]}', 'E011', 'args[0].field', 'started-at'],
    ['{as: x, function: sqrt, args: [{field: «word|engine»}]}', 'E011', 'args[0].field', 'word'],
    ['{as: x, function: sqrt, args: [{field: «test|aic-total»}]}', 'E011', 'args[0].field', 'test'],
    ['{as: x, function: format-count, args: [{field: «either|mixed»}]}', 'E011', 'args[0].field', 'either'],
    ['{as: x, function: «lower|link-href», args: [{field: url}]}', 'E011', 'args[0].field', 'url'],
    ['{as: x, function: if, args: [{field: «url|test»}, {field: url}, {field: run-link}]}', 'E011', 'args[0].field', 'url'],
    ['{as: x, function: sqrt, args: [{parameter: «label|floor»}]}', 'E011', 'args[0].parameter', 'label'],
    ['{as: x, function: sqrt, args: [{parameter: «other|floor»}]}', 'E010', 'args[0].parameter', 'other'],
  ]);
});

describe('aggregate', () => {
  const test = 'compute: [{as: test, function: greater-than, args: [{field: aic-total}, {value: 1}]}]';
  const filtered = (predicate) =>
    `aggregate: {values: [{field: id, reducer: count, as: n, filter: {predicates: [${predicate}]}}]}`;
  // prettier-ignore
  testRules({ ...overRuns, at: `${at}.aggregate` }, [
    [`aggregate: {by: [engine, «workflw|workflow», engine], values: [${count}]}, order-by: [{field: workflow}]`, 'E010', 'by[1]', 'workflw'],
    [`aggregate: {by: [«run-link|run»], values: [${count}]}`, 'E011', 'by[0]', 'run-link'],
    [`aggregate: {by: «engine|[engine]», values: [${count}]}, order-by: [{field: engine}]`, 'E003', 'by', 'engine'],
    [`aggregate: {by: [], values: [«|${count}»]}, order-by: [{field: n}]`, 'E003', 'values', '[]'],
    [`aggregate: {values: [${times(64, '{field: id, reducer: count, as: n#}')}\n«, ${count}|»]}`, 'E003', 'values', 'values'],
    ['aggregate: {values: [{field: aic-total, reducer: «avg|mean», as: aic-total}]}', 'E005', 'values[0].reducer', 'avg'],
    ['aggregate: {values: [{field: «started-at|created-at», reducer: p95, as: n}]}', 'E011', 'values[0].field', 'started-at'],
    ['aggregate: {values: [{field: run-link, reducer: «count|unique», as: n}]}', 'E011', 'values[0].field', 'run-link'],
    [`${test}, aggregate: {values: [{field: «started-at|test», reducer: sum, as: n}]}`, 'E011', 'values[0].field', 'started-at'],
    ['aggregate: {by: [engine], values: [{field: id, reducer: count, as: «engine|id»}]}', 'E005', 'values[0].as', 'engine'],
    [filtered('{field: «n|run», equals: 1}'), 'E010', 'values[0].filter.predicates[0].field', 'n'],
    [filtered('{field: run, equals: «null|0»}'), 'E003', 'values[0].filter.predicates[0].equals', 'null'],
    [filtered('{field: run, equals: 1«, gte: 1|»}'), 'E004', 'values[0].filter.predicates[0].gte', 'gte'],
    [filtered('{field: run«|, in: [1]»}'), 'E003', 'values[0].filter.predicates[0]', '{field: run}'],
    [filtered(`{field: run, in: [${times(32, '#')}\n«, 32|»]}`), 'E003', 'values[0].filter.predicates[0].in', 'in'],
    [`«agregate|aggregate»: {values: [${count}]}, order-by: [{field: n}]`, 'E004', `${at}.agregate`, 'agregate'],
    [`aggregate: {by: [engine], values: [${count}]}, select: [{field: «run|engine»}]`, 'E010', `${at}.select[0].field`, 'run'],
  ]);
});

describe('temporal-series', () => {
  const series = (keys, rest = '') => `temporal-series: {time: started-at, series: engine, ${keys}}, ${rest}`;
  const measure = 'measures: [{field: aic-total, kind: cost}]';
  // prettier-ignore
  testRules({ ...overRuns, at: `${at}.temporal-series` }, [
    [series(`\n«|${measure}»`), 'E003', '', 'temporal-series'],
    [series('maps: [{field: run, kind: cost, group: «x|engine»}]'), 'E010', 'maps[0].group', 'x'],
    [series('measures: [{field: aic-total, kind: «Cost|cost»}]'), 'E005', 'measures[0].kind', 'Cost'],
    [series(`${measure}, shape: «wide|groups»`, 'select: [{field: points}]'), 'E005', 'shape', 'wide'],
    [series(`${measure}, trend: {direction: run}«|, shape: groups»`, 'select: [{field: trend-delta}]'), 'E003', 'trend', 'trend'],
    [series(`${measure}, link: run-link, shape: «groups|panels»`), 'E003', 'link', 'link'],
    [series(`${measure}, point-carry: [run]«|, shape: panels»`), 'E003', 'point-carry', 'point-carry'],
    [series(`${measure}, carry: [«x|run»]`), 'E010', 'carry[0]', 'x'],
    [series(`${measure}«|, carry: [run]»`, 'select: [{field: value}, {field: run}]'), 'E010', `${at}.select[1].field`, 'run'],
  ]);
});

describe('predict and window', () => {
  const predict = (keys) => `predict: [{field: aic-total, as: fit, ${keys}}], order-by: [{field: fit}]`;
  // prettier-ignore
  testRules({ ...overRuns, at: `${at}.predict[0]` }, [
    [predict('on: «started-at|input-tokens»'), 'E011', 'on', 'started-at'],
    [`predict: [${times(8, '{field: run, on: id, as: f#}')}\n«, {field: run, on: id, as: f}|»]`, 'E010', `${at}.predict`, 'predict'],
    [predict('on: [run, «run|id»]'), 'E003', 'on[1]', 'run'],
    [predict('on: [run, id], method: «log|linear»'), 'E003', 'on', '[run, id]'],
    [predict('on: run, order: 2«|, method: poly»'), 'E003', 'order', 'order'],
    [predict('on: run, method: poly, order: «11|10»'), 'E003', 'order', '11'],
    [predict('on: run, groupby: [«run-link|engine»]'), 'E011', 'groupby[0]', 'run-link'],
  ]);
  const window = (keys) =>
    `window: [{as: w,\norder-by: [{field: started-at}], ${keys}}], select: [{field: w}]`;
  const rolling = 'field: aic-total, operation: rolling';
  const change = 'field: aic-total, operation: change';
  // prettier-ignore
  testRules({ ...overRuns, at: `${at}.window[0]` }, [
    [window('field: run, operation: «rank|row-number»'), 'E005', 'operation', 'rank'],
    [window('field: started-at, operation: «change|previous»'), 'E011', 'field', 'started-at'],
    [window(`${rolling}«|, frame: 3»`), 'E003', 'frame', 'as: w,'],
    [window(`${rolling}, frame: «1001|1000»`), 'E003', 'frame', '1001'],
    [window(`${rolling}, alignment: centered, frame: «4|5»`), 'E003', 'frame', '4'],
    [window(`${rolling}, frame: 3«, mode: absolute|»`), 'E003', 'mode', 'mode'],
    [window(`${change}«, reducer: sum|»`), 'E003', 'reducer', 'reducer'],
    [window(`${change}«, unit: day|»`), 'E003', 'unit', 'unit'],
    [window(`${change}, mode: rate, unit: day«|, time-field: started-at»`), 'E003', 'time-field', 'as: w,'],
    [window(`${change}, mode: rate, time-field: started-at«|, unit: day»`), 'E005', 'unit', 'as: w,'],
    [window(`${change}, mode: rate, unit: day, time-field: «x|ended-at»`), 'E010', 'time-field', 'x'],
    [window(`${change}, groupby: [run, «run|id»]`), 'E003', 'groupby[1]', 'run'],
  ]);
});

describe('select, order-by, page and facet', () => {
  const page = 'page: {keys: [run], revision: workflow-subjects, comparator: utf8-bytewise-v1}';
  // prettier-ignore
  testRules(overRuns, [
    ['select: [«run|{field: run}»], order-by: [{field: run}]', 'E003', 'select[0]', 'run'],
    ['select: [{field: run}, {field: run«|, as: again»}]', 'E005', 'select[1].field', 'run'],
    ['select: [{field: run, as: number}], order-by: [{field: «run|number»}]', 'E010', 'order-by[0].field', 'run'],
    ['select: [{field: run-link, as: url}, {field: id}], order-by: [{field: «url|id»}]', 'E011', 'order-by[0].field', 'url'],
    ['select: [{field: run, as: __proto__}], order-by: [{field: «constructor|__proto__»}]', 'E010', 'order-by[0].field', 'constructor'],
    ['order-by: [{field: run, direction: «down|desc»}]', 'E005', 'order-by[0].direction', 'down'],
    [`${page}, order-by: [{field: run, direction: «desc|asc»}]`, 'E010', 'page.keys', '[run]'],
    [`${page}, order-by: [{field: run}]«, limit: 5|»`, 'E010', 'limit', 'limit'],
    ['facet: {as: rows, row: run, «field|column»: id}', 'E003', 'facet', '{as: rows, row: run, field: id}'],
    ['facet: {as: «facet-row|rows», field: run}', 'E003', 'facet.as', 'facet-row'],
    ['facet: {as: rows, field: «x|run»}', 'E010', 'facet.field', 'x'],
  ]);
  // prettier-ignore
  testRules(after('subject: S,'), [
    ['from: campaigns, select: [{field: «campaign-link|campaign»}]', 'E011', 'select[0].field', 'campaign-link'],
    ['from: repositories, select: [{field: «visibility|id»}]', 'E010', 'select[0].field', 'visibility'],
    ['from: «runs|overview-status», select: [{field: anything}]', 'E010', 'select[0].field', 'anything'],
  ]);
});

it('says that a clause runs later, when an earlier one reads what it makes', () => {
  const { errors } = readQuery(`
from: runs
aggregate: {values: [{field: aic-total, reducer: sum, as: spent}]}
compute: [{as: dollars, function: quotient, args: [{field: spent}, {value: 100}]}]`);
  expect(errors.map(({ message }) => message)).toEqual([
    expect.stringMatching(/^"spent" is not a field.*made by aggregate, which runs later.*second query/),
  ]);
});
