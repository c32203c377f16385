import { describe } from 'vitest';
import { testRules, viewRules } from '../rule-cases.js';

const category = 'x: {field: engine}';
const time = 'x: {field: started-at}';
const days = 'x: {field: started-at, time-unit: day}';
const amount = 'y: {field: aic}';
const cell = 'color: {field: aic, aggregate: sum}';

function chart(type, encoding, { limit = 'limit: 100', keys = '' } = {}) {
  return `mark: chart, ${type && `chart: ${type},`} data: {source: rows, ${limit}}, encoding: {${encoding}}, ${keys}`;
}

describe('every chart', () => {
  const measures = (count) => Array.from({ length: count }, () => '{field: aic}').join(',\n');
  // prettier-ignore
  testRules(viewRules, [
    [chart('«donut|pie»', `${category}, ${amount}`), 'E005', 'chart', 'donut'],
    [chart('bar', `${amount}«|, ${category}»`), 'E003', 'encoding.x', 'encoding'],
    [chart('', `${category}«|, ${amount}»`), 'E003', 'encoding.y', 'encoding'],
    [chart('bar', `${category}, ${amount}«, columns: [{field: run}]|»`), 'E003', 'encoding.columns', 'columns'],
    [chart('', `${category}, ${amount}«, value: {field: aic}|»`), 'E003', 'encoding.value', 'value'],
    [chart('bar', `x: {field: engine«, aggregate: none|»}, ${amount}`), 'E010', 'encoding.x.aggregate', 'aggregate'],
    [chart('', `x: {field: aic«, type: quantitative|»}, ${amount}`), 'E010', 'encoding.x.type', 'quantitative'],
    [chart('bar', `${category}, y: {field: run«, type: nominal|»}`), 'E010', 'encoding.y.type', 'nominal'],
    [chart('', `x: {field: started-at«|, time-unit: day»}, ${amount}`), 'E010', 'encoding.x.time-unit', 'x'],
    [chart('bar', `x: {field: day, type: «temporal|ordinal»}, ${amount}`), 'E010', 'encoding.x.time-unit', 'x'],
    [chart('«line|dot»', `${time}, ${amount}`), 'E010', 'encoding.x.time-unit', 'x'],
    [chart('bar', `${category}, ${amount}, color: {field: «x|run»}`), 'E010', 'encoding.color.field', 'x'],
    [chart('«bar|dot»', `${days}, ${amount}, reference: {field: aic}`), 'E010', 'encoding.reference', 'reference'],
    [chart('', `${category}, ${amount}, «weight|section»: {field: aic}`), 'E010', 'encoding.weight', 'weight'],
    [chart('«area|line»', `${days}, y: [${measures(2)}]`), 'E010', 'encoding.y', 'y'],
    [chart('line', `${time}, y: [{field: aic}«|, {field: value}»]`), 'E003', 'encoding.y', '[{field: aic}]'],
    [chart('line', `${time}, y: [${measures(8)}«, {field: aic}|»]`), 'E003', 'encoding.y', 'y'],
    [chart('line', `${time}, y: [${measures(2)}]«, color: {field: run}|»`), 'E010', 'encoding.color', 'color'],
    [chart('line', `${time}, y: [{field: aic, unit: undeclared}, {field: «x|aic»}]`), 'E010', 'encoding.y[1].field', 'x'],
    [chart('«bar|scatter»', `${days}, ${amount}`, { keys: 'scatter: {cluster: false}' }), 'E003', 'scatter', 'scatter'],
    [chart('', `${category}, ${amount}`, { keys: '«treemap: {}|»' }), 'E003', 'treemap', 'treemap'],
    [chart('', `${category}, ${amount}`, { keys: '«views: []|»' }), 'E004', 'views', 'views'],
    [chart('', `${category}, ${amount}`, { keys: '«resolve: {scale: {y: shared}}|»' }), 'E007', 'resolve', 'resolve'],
  ]);
});

describe('each type of chart', () => {
  const xType = (type, refused, allowed, rest = amount) => [
    chart(
      type,
      `x: {field: started-at, ${type === 'swimlane' ? '' : 'time-unit: day,'} type: «${refused}|${allowed}»}, ${rest}`,
    ),
    'E010',
    'encoding.x.type',
    refused,
  ];
  const bubble = (keys) => chart('scatter', `${time}, ${keys}`);
  const lanes = 'y: {field: engine}';
  // prettier-ignore
  testRules(viewRules, [
    xType('area', 'nominal', 'ordinal'),
    ...['line', 'dot', 'scatter'].map((type) => xType(type, 'ordinal', 'temporal')),
    ...['pie', 'histogram', 'horizontal-bar', 'treemap'].map((type) => xType(type, 'temporal', 'nominal')),
    xType('heatmap', 'temporal', 'ordinal', `${lanes}, ${cell}`),
    xType('swimlane', 'ordinal', 'temporal', lanes),
    [chart('horizontal-bar', `x: {field: started-at«|, type: nominal»}, ${amount}`), 'E010', 'encoding.x.type', 'x'],
    [chart('horizontal-bar', `${category}, ${amount}`, { limit: 'limit: «101|100»' }), 'E010', 'data.limit', '101'],
    [chart('horizontal-bar', `${category}, ${amount}, section: {field: run, type: «temporal|ordinal»}`), 'E010', 'encoding.section.type', 'temporal'],
    [chart('dot', `${time}, ${amount}, reference: {field: aic«, aggregate: max|»}`), 'E010', 'encoding.reference.aggregate', 'aggregate'],
    [chart('dot', `${time}, ${amount}, reference: {field: aic«, type: ordinal|»}`), 'E010', 'encoding.reference.type', 'ordinal'],
    [bubble(`${amount}, value: {field: aic«|, type: quantitative»}`), 'E010', 'encoding.value.type', 'value'],
    [bubble('y: {field: aic, aggregate: sum}«, value: {field: aic, type: quantitative}|»'), 'E010', 'encoding.y.aggregate', 'aggregate'],
    [chart('scatter', `${time}, ${amount}`, { keys: 'scatter: {cluster: «0|true»}' }), 'E003', 'scatter.cluster', '0'],
    [chart('histogram', `${category}, ${amount}«, color: {field: run}|»`), 'E010', 'encoding.color', 'color'],
    [chart('histogram', `${category}, ${amount}«, href: {field: run-link}|»`), 'E010', 'encoding.href', 'href'],
    [chart('heatmap', `${category}, ${lanes}«|, ${cell}»`), 'E003', 'encoding.color', 'encoding'],
    [chart('heatmap', `${category}, ${lanes}, color: {field: aic«|, aggregate: mean»}`), 'E010', 'encoding.color.aggregate', 'color'],
    [chart('heatmap', `${category}, y: {field: aic«, type: quantitative|»}, ${cell}`), 'E010', 'encoding.y.type', 'quantitative'],
    [chart('heatmap', `${category}, ${lanes}, ${cell}`, { limit: '«|limit: 5»' }), 'E010', 'data.limit', 'data'],
    [chart('swimlane', `«${days}|${time}», ${lanes}`), 'E010', 'encoding.x.time-unit', 'time-unit'],
    [chart('swimlane', `${time}, y: {field: run, aggregate: «count|none»}`), 'E010', 'encoding.y.aggregate', 'aggregate'],
    [chart('swimlane', `${time}, ${lanes}, weight: {field: aic«, type: nominal|»}`), 'E010', 'encoding.weight.type', 'nominal'],
    [chart('treemap', `${category}, y: {field: aic«, aggregate: sum|»}`), 'E010', 'encoding.y.aggregate', 'aggregate'],
    [chart('treemap', `${category}, ${amount}, color: {field: aic«, type: quantitative|»}`), 'E010', 'encoding.color.type', 'quantitative'],
    [chart('treemap', `${category}, ${amount}`, { limit: '«|limit: 1»' }), 'E003', 'data.limit', 'data'],
    [chart('treemap', `${category}, ${amount}`, { limit: 'limit: «0|1»' }), 'E003', 'data.limit', '0'],
    [chart('treemap', `${category}, ${amount}`, { keys: 'treemap: {ratio: «5.5|5», padding: 0}' }), 'E003', 'treemap.ratio', '5.5'],
    [chart('treemap', `${category}, ${amount}`, { keys: 'treemap: {method: «spiral|binary»}' }), 'E005', 'treemap.method', 'spiral'],
  ]);
});

describe('facets', () => {
  const faceted = (keys, channels = '') => chart('bar', `${category}, ${amount}${channels}`, { keys });
  // prettier-ignore
  testRules(viewRules, [
    [faceted('facet: «run|{field: run}»'), 'E010', 'facet', 'run'],
    [faceted('facet: {«|row: {field: run}»}'), 'E010', 'facet.field', 'facet'],
    [faceted('facet: {field: «x|day»}'), 'E010', 'facet.field', 'x'],
    ...['started-at', 'value', 'run-link', 'minutes'].map((name) => [faceted(`facet: {field: «${name}|aic-total»}`), 'E010', 'facet.field', name]),
    [faceted('facet: {column: {field: run, type: «temporal|ordinal»}}'), 'E010', 'facet.column.type', 'temporal'],
    [faceted('facet: {field: run, format: «shortened-url|workflow-identity-label»}'), 'E010', 'facet.format', 'shortened-url'],
    [faceted('facet: {field: run«, unit: minutes|»}'), 'E004', 'facet.unit', 'unit'],
    [faceted('facet: {field: run«, row: {field: id}|»}'), 'E004', 'facet.row', 'row'],
    [faceted('«facet: {field: run}|»', ', row: {field: id}'), 'E010', 'encoding.row', 'row'],
    [faceted('', ', «facet|row»: {field: run}, column: {field: id}'), 'E010', 'encoding.column', 'column'],
    [faceted('columns: 2', ', «row|facet»: {field: run}'), 'E010', 'columns', 'columns'],
    [faceted('facet: {field: run}, columns: «65|64»'), 'E010', 'columns', '65'],
    [chart('bar', `${category}, ${amount}«|, row: {field: run}»`, { limit: 'order-by: [{field: run, direction: asc}]' }), 'E010', 'data.order-by[0].field', 'run'],
  ]);
});

describe('layers', () => {
  const layered = (layers, { encoding = `${time}, ${amount}`, limit = '', keys = '' } = {}) =>
    chart('', encoding, { limit, keys: `layer: [${layers}], ${keys}` });
  const line = '{chart: line}';
  const leaf = (encoding) => `${line}, {chart: dot, encoding: {${encoding}}}`;
  // prettier-ignore
  testRules(viewRules, [
    [layered(line, { keys: '«chart: line|»' }), 'E007', 'chart', 'chart'],
    [layered(line, { limit: '«order-by: [{field: aic, direction: asc}]|»' }), 'E007', 'data.order-by', 'order-by'],
    [layered(`«|${line}»`), 'E007', 'layer', '[]'],
    [layered(`${Array(7).fill(line).join(',\n')}, {layer: [${line}«, ${line}|»]}`), 'E007', 'layer', 'layer'],
    [layered(`{layer: [{layer: [{layer: [«{layer: [${line}]}|${line}»]}]}]}`), 'E007', 'layer[0].layer[0].layer[0].layer[0].layer', `[${line}]`],
    [layered('{chart: «pie|rule»}'), 'E007', 'layer[0].chart', 'pie'],
    [layered('{«|chart: area»}'), 'E007', 'layer[0].chart', '{}'],
    [layered('{chart: line«, title: T|»}'), 'E007', 'layer[0].title', 'title'],
    [layered('{chart: line«, chart: dot|»}'), 'E004', 'layer[0].chart', 'chart'],
    [layered(`{layer: [${line}]«, chart: line|»}`), 'E007', 'layer[0].chart', 'chart'],
    [layered(leaf('«section|color»: {field: run}')), 'E007', 'layer[1].encoding.section', 'section'],
    ...['weight', 'columns', 'size'].map((key) => [layered(line, { encoding: `${time}, ${amount}, «${key}|row»: {field: run}` }), 'E007', `encoding.${key}`, key]),
    [layered(line, { encoding: `${time}, y: «[{field: aic}]|{field: aic}»` }), 'E007', 'encoding.y', '[{field: aic}]'],
    [layered(line, { encoding: `${time}, y: {field: aic«, scale: log|»}` }), 'E007', 'encoding.y.scale', 'scale'],
    [layered(`${line}, ${line}`, { encoding: `«${days}|${time}», ${amount}` }), 'E007', 'encoding.x.time-unit', 'time-unit'],
    [layered(leaf('y: {field: aic, aggregate: «sum|none»}')), 'E007', 'layer[1].encoding.y.aggregate', 'aggregate'],
    [layered(`${line}, ${line}`, { encoding: `${time}«|, ${amount}»` }), 'E007', 'encoding.y', 'encoding'],
    [layered('{chart: «bar|rule»}', { encoding: amount }), 'E007', 'layer[0].encoding.x', '{chart: bar}'],
    [layered(`{chart: rule«|, encoding: {${amount}}»}`, { encoding: time }), 'E007', 'layer[0].encoding.y', '{chart: rule}'],
    [layered('{chart: bar}', { encoding: `x: {field: aic«, type: quantitative|»}, ${amount}` }), 'E007', 'encoding.x.type', 'quantitative'],
    [layered(leaf('x: {field: day«|, type: temporal»}')), 'E007', 'layer[1].encoding.x.type', 'x'],
    [layered(leaf('y: {field: aic, unit: minutes}'), { keys: 'resolve: {scale: {y: «shared|independent»}}' }), 'E007', 'layer[1].encoding.y.unit', 'minutes'],
    [layered(line, { keys: 'resolve: {scale: {y: shared«, x: shared|»}}' }), 'E007', 'resolve.scale.x', 'x'],
    [layered(leaf('color: {field: «x|run», unit: undeclared}')), 'E010', 'layer[1].encoding.color.field', 'x'],
    [layered(leaf('href: {field: «run|run-link»}')), 'E009', 'layer[1].encoding.href.field', 'run'],
    [layered('{chart: «line|bar»}', { encoding: `x: {field: run, type: nominal}, ${amount}` }), 'E010', 'encoding.x.type', 'nominal'],
  ]);
});
