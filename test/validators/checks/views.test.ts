import { describe } from 'vitest';
import { testRules, viewRules } from '../rule-cases.js';

const FIRST_LINE = 'id: tested,';
const data = 'data: {source: rows}';
const metric = `mark: metric, ${data}, encoding: {value: {field: aic}}`;
const table = `mark: table, ${data}, encoding: {columns: [{field: run}]}`;
const list = `mark: list, ${data}, encoding: {columns: [{field: run}]}`;
const cards = 'style: entity-cards, icon: play, card: run-card';

/** Rules about the text that fills `%` in a view, whose paths start at `path`. */
function within(template, path) {
  return {
    at: `${viewRules.at}.${path}`,
    documentWith: (text) => viewRules.documentWith(template.replace('%', () => text)),
  };
}

describe('keys of any view', () => {
  // prettier-ignore
  testRules(viewRules, [
    [`mark: «metrc|metric», ${data}, encoding: {value: {field: aic}}`, 'E005', 'mark', 'metrc'],
    [`«|mark: metric,» ${data}, encoding: {value: {field: aic}}`, 'E003', 'mark', FIRST_LINE],
    [`mark: metric, «|${data},» encoding: {value: {field: aic}}`, 'E003', 'data', FIRST_LINE],
    [`mark: metric, ${data}«|, encoding: {value: {field: aic}}»`, 'E003', 'encoding', FIRST_LINE],
    [`mark: metric, ${data}, «encodng|encoding»: {value: {field: aic}}`, 'E004', 'encodng', 'encodng'],
    [`${metric}, title: «7|""»`, 'E003', 'title', '7'],
    [`${metric}, title: A«, title: B|»`, 'E004', 'title', 'title'],
    [`${metric}, «__proto__: {}|»`, 'E004', '__proto__', '__proto__'],
    [`${metric}, layout: «wide|half»`, 'E005', 'layout', 'wide'],
    [`${metric}, show-title: «no|false»`, 'E003', 'show-title', 'no'],
    [`${metric}, prompt: «true|always»`, 'E005', 'prompt', 'true'],
    [`${metric}, prompt-level: «ui|explore»`, 'E005', 'prompt-level', 'ui'],
    [`${metric}, subject: «""|" "»`, 'E003', 'subject', '""'],
    [`${metric}, subject: ${'s'.repeat(512)}«s|»`, 'E003', 'subject', 's'.repeat(513)],
    [`${metric}«, disclosure-label: More|»`, 'E013', 'disclosure-label', 'disclosure-label'],
    [`${metric}, requires: {backend: hosted«|, on-unavailable: hide»}`, 'E003', 'requires.message', 'requires'],
    [`${metric}, requires: {backend: «cloud|static», message: M}`, 'E005', 'requires.backend', 'cloud'],
    [`${table}, actions: [«audit|compile»]`, 'E010', 'actions[0]', 'audit'],
  ]);
});

describe('keys on the wrong mark', () => {
  const misplaced = (view, code, key, value) => [`${view}«, ${key}: ${value}|»`, code, key, key];
  testRules(viewRules, [
    misplaced(metric, 'E003', 'empty-message', 'None'),
    misplaced(metric, 'E003', 'controls', 'static'),
    misplaced(metric, 'E003', 'column-summaries', 'true'),
    misplaced(metric, 'E003', 'tree', '{id-field: run, parent-field: id}'),
    misplaced(metric, 'E003', 'lazy-list', 'false'),
    misplaced(metric, 'E003', 'actions', '[compile]'),
    misplaced(metric, 'E003', 'element', 'markdown'),
    misplaced(metric, 'E003', 'config', '{}'),
    misplaced(metric, 'E003', 'title-link', '{href-field: run-link, identifier-field: run}'),
    misplaced(metric, 'E003', 'callout', '{label: L, icon: info}'),
    misplaced(metric, 'E010', 'filter-bar', '{filters: []}'),
    misplaced(table, 'E010', 'metric', '{style: card, icon: play, tone: danger, navigation-page: home}'),
    misplaced(table, 'E010', 'list', '{style: cards, icon: play}'),
    misplaced(table, 'E010', 'chart', 'bar'),
    misplaced(table, 'E010', 'facet', '{field: engine}'),
    misplaced(table, 'E010', 'columns', '2'),
    misplaced(table, 'E003', 'scatter', '{}'),
    misplaced(table, 'E003', 'treemap', '{}'),
    misplaced(table, 'E007', 'layer', '[{chart: bar}]'),
    misplaced(table, 'E007', 'resolve', '{scale: {y: shared}}'),
  ]);
  const channel = (code, key) => [`«, ${key}: {field: engine}|»`, code, key, key];
  testRules(within(`mark: table, ${data}, encoding: {columns: [{field: run}]%}`, 'encoding'), [
    ...['value', 'x', 'y', 'color', 'weight'].map((key) => channel('E003', key)),
    ...['facet', 'row', 'column'].map((key) => channel('E010', key)),
    channel('E004', 'size'),
  ]);
});

describe('data', () => {
  const metadata =
    'source-id: a, source-kind: b, as-of: "2026-01-01T00:00:00Z", retrieved-at: "2026-01-01T00:00:00Z", completeness: complete';
  const withMetadata = (keys) => `source-metadata: {${metadata}, freshness: fresh, ${keys}}`;
  // prettier-ignore
  testRules(within('mark: table, encoding: {columns: [{field: run}]}, data: {%}', 'data'), [
    ['source: «row|rows»', 'E005', 'source', 'row'],
    ['«|source: runs»', 'E003', 'source', 'data'],
    ['source: rows«, sources: [rows]|»', 'E003', 'sources', 'sources'],
    ['source: rows, partial-source: «rows|engines»', 'E003', 'partial-source', 'rows'],
    ['source: «rows|runs», order-by: [{field: run, direction: asc}, {field: «id|run», direction: asc}]', 'E010', 'order-by[1].field', 'id'],
  ]);
  // prettier-ignore
  testRules(within('mark: metric, encoding: {value: {field: aic}}, data: {source: rows, %}', 'data'), [
    ['«partial-source: engines|»', 'E003', 'partial-source', 'partial-source'],
    ['limit: «0|5000»', 'E010', 'limit', '0'],
    ['limit: «"5"|5»', 'E010', 'limit', '"5"'],
    ['query-context: «no|false»', 'E003', 'query-context', 'no'],
    ['scope: «all|{}»', 'E010', 'scope', 'all'],
    ['scope: {«repos|repositories»: [a]}', 'E004', 'scope.repos', 'repos'],
    ['scope: {workflows: [«|a»]}', 'E010', 'scope.workflows', '[]'],
    ['scope: {organizations: [«""|a»]}', 'E010', 'scope.organizations[0]', '""'],
    ['time: {range: «0d|10w»}', 'E010', 'time.range', '0d'],
    ['time: {start: "2026-01-01«|T00:00:00.5+02:00»"}', 'E010', 'time.start', '"2026-01-01"'],
    ['time: {start: "2026-01-02T00:00:00Z", end: "2026-01-0«2|3»T00:00:00Z"}', 'E010', 'time.end', '"2026-01-02T00:00:00Z"'],
    ['time: {«range: 7d, |»start: "2026-01-02T00:00:00Z"}', 'E010', 'time.range', 'range'],
    ['filters: {«branch|job»: main}', 'E004', 'filters.branch', 'branch'],
    ['filters: {engine: «[]|[a]»}', 'E010', 'filters.engine', '[]'],
    ['filters: {workflow-active: «true|"true"»}', 'E010', 'filters.workflow-active', 'true'],
    ['filters: {run-conclusion: «timed_out|timed-out»}', 'E005', 'filters.run-conclusion', 'timed_out'],
    ['filters: {status: [pass, queued, «ok|success»]}', 'E005', 'filters.status[2]', 'ok'],
    ['route-field: «x|run»', 'E010', 'route-field', 'x'],
    ['arguments: [{name: a, field: «x|run»}]', 'E010', 'arguments[0].field', 'x'],
    ['arguments: [{name: a, field: run}, {name: «a|b», field: id}]', 'E004', 'arguments[1].name', 'a'],
    [`source-metadata: {${metadata}«|, freshness: stale»}`, 'E003', 'source-metadata.freshness', 'source-metadata'],
    [withMetadata('availability: «gone|empty»'), 'E012', 'source-metadata.availability', 'gone'],
    [withMetadata('coverage-start: «today|"2026-01-01T00:00:00Z"»'), 'E012', 'source-metadata.coverage-start', 'today'],
    [withMetadata('coverage-start: "2026-01-02T00:00:00Z", coverage-end: "2026-01-0«1|3»T00:00:00Z"'), 'E012', 'source-metadata.coverage-end', '"2026-01-01T00:00:00Z"'],
    [withMetadata('provenance-link: {relation: run, label: L, href: "http«|s»://example.com"}'), 'E012', 'source-metadata.provenance-link.href', '"http://example.com"'],
    [withMetadata('').replace('id: a', 'id: «ghp_|»demo'), 'E012', 'source-metadata.source-id', 'ghp_demo'],
  ]);
  const columns = '[{field: engine}, {field: aic, aggregate: sum}, {field: id, aggregate: count, as: run}]';
  // prettier-ignore
  testRules(within(`mark: table, encoding: {columns: ${columns}}, data: {source: rows, order-by: [%]}`, 'data.order-by[0]'), [
    ['{field: «aic|sum-aic», direction: asc}', 'E010', 'field', 'aic'],
    ['{field: «workflow|engine», direction: asc}', 'E010', 'field', 'workflow'],
    ['{field: «run|engine», direction: asc}', 'E010', 'field', 'run'],
    ['{field: engine«|, direction: desc»}', 'E003', 'direction', '{field: engine}'],
    ['{field: engine, direction: «DESC|desc»}', 'E010', 'direction', 'DESC'],
    ['«engine|{field: engine, direction: desc}»', 'E010', '', 'engine'],
  ]);
  // prettier-ignore
  testRules(viewRules, [
    ['mark: table, encoding: {columns: [{field: id}]}, data: {source: «rows|runs», order-by: [{field: run, direction: asc}]}', 'E010', 'data.order-by[0].field', 'run'],
  ]);
});

describe('field definitions', () => {
  // prettier-ignore
  testRules(within(`mark: table, ${data}, encoding: {columns: [{field: id, aggregate: count}, %]}`, 'encoding.columns[1]'), [
    ['«run|{field: run}»', 'E003', '', 'run'],
    ['{field: «aics|aic», aggregate: sum}', 'E010', 'field', 'aics'],
    ['{field: run, type: «text|nominal»}', 'E005', 'type', 'text'],
    ['{field: aic, aggregate: «total|sum», as: x}', 'E005', 'aggregate', 'total'],
    ['{field: «aic-total|aic», aggregate: sum}', 'E010', 'aggregate', 'sum'],
    ['{field: value, aggregate: «count|mean»}', 'E010', 'aggregate', 'count'],
    ['{field: run, as: x«|, aggregate: count»}', 'E010', 'as', 'as'],
    ['{field: run, as: x, aggregate: «none|max»}', 'E010', 'as', 'as'],
    ['{field: run, aggregate: count, as: «count-id|x»}', 'E010', 'as', 'count-id'],
    ['{field: «day|started-at», type: temporal, time-unit: week}', 'E010', 'time-unit', 'week'],
    ['{field: started-at, time-unit: «year|month»}', 'E005', 'time-unit', 'year'],
    ['{field: aic, unit: «constructor|minutes»}', 'E010', 'unit', 'constructor'],
    ['{field: day, format: human-friendly-timestamp«|, type: temporal»}', 'E010', 'format', 'human-friendly-timestamp'],
    ['{field: «aic|run», format: shortened-url}', 'E010', 'format', 'shortened-url'],
    ['{field: run, format: workflow-run-url«, aggregate: max|»}', 'E010', 'format', 'workflow-run-url'],
    ['{field: run, display: «pill|label», filter: false}', 'E005', 'display', 'pill'],
  ]);
  // prettier-ignore
  testRules(within(`mark: metric, ${data}, encoding: {%}`, 'encoding'), [
    ['«|value: {field: run}»', 'E003', 'value', 'encoding'],
    ['value: {field: aic, type: «nominal|quantitative»}', 'E010', 'value.type', 'nominal'],
    ['value: {field: started-at«, time-unit: day|»}', 'E010', 'value.time-unit', 'time-unit'],
    ['value: {field: run«, display: status|»}', 'E003', 'value.display', 'display'],
    ['value: {field: run«, filter: true|»}', 'E003', 'value.filter', 'filter'],
    ['value: {field: run, format: «shortened-url|workflow-relative-path»}', 'E010', 'value.format', 'shortened-url'],
    ['value: {field: aic}, href: {field: «run|run-link»}', 'E009', 'href.field', 'run'],
    ['value: {field: aic}, href: {field: «issue-link|run-link»}', 'E010', 'href.field', 'issue-link'],
    ['value: {field: aic}«, columns: [{field: run}]|»', 'E003', 'columns', 'columns'],
  ]);
});

describe('metric cards, tables and lists', () => {
  const card = (keys) => `${metric}, metric: {style: card, ${keys}}`;
  const tree = (parent, controls) => `${table}, tree: {id-field: run, parent-field: ${parent}}${controls}`;
  // prettier-ignore
  testRules(viewRules, [
    [card('icon: «rockit|rocket», tone: danger, navigation-page: home'), 'E005', 'metric.icon', 'rockit'],
    [card('icon: play, navigation-page: home«|, tone: review»'), 'E003', 'metric.tone', 'metric'],
    [card('icon: play, tone: danger, navigation-page: «nowhere|detail»'), 'E003', 'metric.navigation-page', 'nowhere'],
    [`mark: table, ${data}, encoding: {columns: [«|{field: run}»]}`, 'E003', 'encoding.columns', '[]'],
    [`${table}, controls: «none|filter-only»`, 'E005', 'controls', 'none'],
    [tree('«run|id»', ', controls: static'), 'E003', 'tree.parent-field', 'run'],
    [tree('«parent|id»', ', controls: static'), 'E010', 'tree.parent-field', 'parent'],
    [tree('id', '«|, controls: static»'), 'E003', 'controls', FIRST_LINE],
    [`${table}, controls: static, lazy-list: «true|false»`, 'E003', 'lazy-list', 'lazy-list'],
    [`${table}, card-drill: {type: external, field: run-link}«|, lazy-list: true»`, 'E010', 'card-drill', 'card-drill'],
    [`mark: table, ${data}, lazy-list: true, encoding: {columns: [{field: run}], card: «x|run-card»}`, 'E010', 'encoding.card', 'x'],
    [`${list}«|, list: {style: cards, icon: play}»`, 'E003', 'list', FIRST_LINE],
    [`${list}, lazy-list: true, list: {«style: cards, icon: play|${cards}»}`, 'E003', 'lazy-list', 'lazy-list'],
  ]);
  const drill = (keys) => `${cards}, drill: {type: query, title-field: run, ${keys}}`;
  const byRun = 'arguments: [{name: run, field: run}]';
  // prettier-ignore
  testRules(within(`${list}, list: {%}`, 'list'), [
    ['style: issues«|, icon: play»', 'E003', 'icon', 'list'],
    ['style: entity-cards, icon: play«|, card: run-card»', 'E003', 'card', 'list'],
    ['style: entity-cards, icon: play, card: «run-cards|run-card»', 'E010', 'card', 'run-cards'],
    ['style: «cards|entity-cards», icon: play, card: run-card', 'E003', 'card', 'card'],
    ['style: issues, icon: play«, appearance: grouped|»', 'E003', 'appearance', 'appearance'],
    [`${cards}, view-all: {page: «all|detail»}`, 'E003', 'view-all.page', 'all'],
    [`${cards}, action: «build|compile»`, 'E010', 'action', 'build'],
    [`${cards}, actions: [compile, «compile|sweep»]`, 'E003', 'actions[1]', 'compile'],
    [`${cards}, action-context: [workflow]«|, action: sweep»`, 'E003', 'action-context', 'action-context'],
    [`${cards}, action: sweep, action-context: [«run|workflow»]`, 'E010', 'action-context', '[run]'],
    [`${cards}«, selection: {key: [run], commands: [audit]}|»`, 'E003', 'selection', 'selection'],
    [`${cards}, drill: {type: external«|, field: run-link»}`, 'E003', 'drill.field', 'drill'],
    [`${cards}, drill: {type: external, field: run-link«, page: detail|»}`, 'E003', 'drill.page', 'page'],
    [drill(`${byRun}, query: rows, page: «other|detail»`), 'E003', 'drill.page', 'other'],
    [drill(`${byRun}, page: detail, query: «runs|rows»`), 'E010', 'drill.query', 'runs'],
    [drill('page: detail, query: rows, arguments: [{name: run, field: «x|id»}]'), 'E010', 'drill.arguments[0].field', 'x'],
    [drill('\npage: detail, query: rows, arguments: [{name: «other|run», field: run}]'), 'E010', 'drill', 'drill'],
  ]);
  // prettier-ignore
  testRules(within(`${list}, lazy-list: true, list: {${cards}, selection: {%}}`, 'list.selection'), [
    ['key: [«x|run»], commands: [audit]', 'E010', 'key[0]', 'x'],
    ['key: [run], commands: [«status|audit»]', 'E010', 'commands[0]', 'status'],
  ]);
});

describe('filter bars', () => {
  const group = (field, source, value) =>
    `{label: L, field: ${field}, source: ${source}, value-field: ${value}}`;
  const control = (id, groups) => `{id: ${id}, label: L, groups: [${groups}]}`;
  const engines = control('a', group('engine', 'engines', 'engine'));
  // prettier-ignore
  testRules(within(`${table}, filter-bar: {filters: [%]}`, 'filter-bar.filters'), [
    [`«|${engines}»`, 'E010', '', '[]'],
    [control('a', group('«x|run»', 'engines', 'engine')), 'E010', '[0].groups[0].field', 'x'],
    [control('a', group('run', '«rows|engines»', 'engine')), 'E010', '[0].groups[0].source', 'rows'],
    [control('a', group('run', '«engine|engines»', 'engine')), 'E005', '[0].groups[0].source', 'engine'],
    [control('a', group('run', 'engines', '«run|engine»')), 'E010', '[0].groups[0].value-field', 'run'],
    [`${engines}, ${control('«a|b»', group('run', 'engines', 'engine'))}`, 'E010', '[1].id', 'a'],
    [`${engines}, ${control('b', group('«engine|run»', 'engines', 'engine'))}`, 'E010', '[1].groups[0].field', 'engine'],
  ]);
  // prettier-ignore
  testRules(viewRules, [
    [`${table}, filter-bar: {filters: [${engines}]}, controls: «static|filter-only»`, 'E010', 'filter-bar', 'filter-bar'],
  ]);
});

describe('row actions', () => {
  const command = 'presentation: cli-action, label: L';
  // prettier-ignore
  testRules(within(`mark: table, ${data}, encoding: {columns: [{field: run}], actions: [{verb: V,\n%}]}`, 'encoding.actions[0]'), [
    [`${command}, context: [run], action: «compile|audit»`, 'E010', 'action', 'compile'],
    [`${command}, context: [run], action: «delegate|audit»`, 'E010', 'action', 'delegate'],
    [`${command}, context: [run], action: «status|audit»`, 'E010', 'action', 'status'],
    [`${command}, action: audit, context: [«id|run»]`, 'E010', 'context', '[id]'],
    [`${command}, action: audit, context: [run]«, intent: I|»`, 'E003', 'intent', 'intent'],
    [`${command}, action: audit, context: [run], level: «explore|operate»`, 'E003', 'level', 'explore'],
    ['presentation: cli-action, action: audit, context: [run]«|, level: propose»', 'E003', 'label', 'verb: V,'],
    ['presentation: copy-prompt, context: [run]«|, intent: I»', 'E003', 'intent', 'verb: V,'],
    ['presentation: copy-prompt, intent: I, context: [run], action: «audit|delegate»', 'E010', 'action', 'audit'],
    ['presentation: copy-prompt, intent: I, context: [run], when: {field: «x|id», equals: 1}', 'E010', 'when.field', 'x'],
    ['presentation: external-link, intent: I, context: [«run|run-link»]', 'E010', 'context[0]', 'run'],
    ['presentation: external-link, intent: I, context: [run-link«, workflow-link|»]', 'E003', 'context', '[run-link, workflow-link]'],
  ]);
});

describe('elements and callouts', () => {
  const element = (name, keys, sources = 'rows') =>
    `mark: element, element: ${name}, data: {sources: [${sources}]}, ${keys}`;
  const callout = 'mark: callout, title: T, callout: {label: L, icon: info}';
  const titleLink = (href, id) =>
    element('entity-route', `title-link: {href-field: ${href}, identifier-field: ${id}}`);
  // prettier-ignore
  testRules(viewRules, [
    ['mark: element, data: {sources: [rows]}«|, element: entity-route»', 'E003', 'element', FIRST_LINE],
    [element('«gauge|entity-route»', ''), 'E005', 'element', 'gauge'],
    [element('«entity-route|storage-info»', '', ''), 'E003', 'data.sources', '[]'],
    [element('entity-route', '', 'rows, «rows|runs»'), 'E003', 'data.sources[1]', 'rows'],
    [element('entity-route', '«encoding: {}|»'), 'E003', 'encoding', 'encoding'],
    [element('markdown', 'config: {«|content-field: run»}'), 'E003', 'config.content-field', 'config'],
    [element('markdown', 'config: {content-field: run, «body|path-field»: x}'), 'E003', 'config.body', 'body'],
    [element('workflow-route-page', 'config: {body: «all|runs»}'), 'E005', 'config.body', 'all'],
    [element('factory-floor', 'config: {stations: [issues, «issues|campaigns»]}'), 'E004', 'config.stations[1]', 'issues'],
    [element('factory-header', 'config: {sources: {«issues|rhythm»: rows}}'), 'E004', 'config.sources.issues', 'issues'],
    [element('modernization-controls', 'config: {actions: {status: compile«|, preview: compile, execute: compile»}}'), 'E003', 'config.actions', '{status: compile}'],
    [titleLink('«run|run-link»', 'run'), 'E009', 'title-link.href-field', 'run'],
    [titleLink('run-link', '«run-link|run»'), 'E010', 'title-link.identifier-field', 'run-link'],
    [titleLink('«issue|run»-link', '\nrun'), 'E009', 'title-link', 'title-link'],
    [`${callout}«|, description: D»`, 'E003', 'description', FIRST_LINE],
    [`${callout}, description: D«, ${data}|»`, 'E003', 'data', 'data'],
  ]);
});
