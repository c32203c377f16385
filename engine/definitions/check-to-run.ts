/** What upstream checks only in the definitions that run. */
import type { Argument, Filter, Prediction, Query, TemporalSeries } from '../query.js';
import { isStructured } from '../values/index.js';
import { checkOrderings } from './check-window.js';
import { ensure, requireCount, requireKeys, requireNames, requireOneOf } from './rules.js';

export function checkToRun(query: Query): void {
  for (const join of query.joins ?? []) {
    requireKeys(join, ['fields'], 'A join');
    for (const pair of join.on) requireKeys(pair, ['left', 'right'], 'A join key');
    for (const field of join.fields) requireKeys(field, ['field', 'as'], 'A join field');
  }
  for (const predicate of query.filter?.predicates ?? []) requireKeys(predicate, ['field'], 'A predicate');
  if (query.filter?.search) requireKeys(query.filter.search, ['fields'], 'search');
  requireNames(query.filter?.search?.fields, "search's fields");
  for (const computation of query.compute ?? []) {
    requireKeys(computation, ['as'], 'A compute entry');
    computation.args.forEach(checkArgument);
  }
  if (query['temporal-series']) checkTemporalSeries(query['temporal-series']);
  requireNames(query.aggregate?.by, "aggregate's by");
  for (const value of query.aggregate?.values ?? []) {
    requireKeys(value, ['field', 'as'], 'An aggregate value');
    if (value.filter) checkValueFilter(value.filter);
  }
  requireCount(query.predict, 0, 8, 'predict');
  query.predict?.forEach(checkPrediction);
  for (const selected of query.select ?? []) requireKeys(selected, ['field'], 'A select entry');
  checkOrderings(query['order-by'] ?? []);
}

function checkArgument(argument: Argument): void {
  if ('field' in argument) return;
  if ('value' in argument)
    ensure(!isStructured(argument.value), "An argument's value cannot be a list or an object.");
  else if ('context' in argument) requireOneOf(argument.context, ['time-start', 'time-end'], 'A context');
}

function checkValueFilter({ predicates, search }: Filter): void {
  ensure(!search, "An aggregate value's filter cannot search.");
  requireCount(predicates, 1, 8, "An aggregate value's filter");
  for (const { field, ...test } of predicates!) {
    ensure(
      field && Object.keys(test).length === 1 && ('equals' in test || 'in' in test),
      'A predicate of an aggregate value takes "field" and exactly one of "equals" and "in".',
    );
    requireCount(test.in, 0, 32, '"in"');
    ensure(
      (test.in ?? [test.equals]).every((value) => value !== null && !isStructured(value)),
      'A predicate of an aggregate value compares with text, numbers and booleans only.',
    );
  }
}

function checkTemporalSeries(series: TemporalSeries): void {
  const { shape, carry, measures = [], maps = [], trend, link, 'point-carry': pointCarry } = series;
  requireKeys(series, ['time', 'series'], 'temporal-series');
  for (const [what, fields] of Object.entries({ carry, 'point-carry': pointCarry })) {
    requireCount(fields, 0, 16, what);
    requireNames(fields, what);
  }
  requireCount(measures, 0, 64, 'measures');
  requireCount(maps, 0, 64, 'maps');
  ensure(measures.length + maps.length > 0, 'temporal-series needs a measure or a map.');
  for (const entry of [...measures, ...maps]) requireKeys(entry, ['field', 'kind'], 'A measure or map');
  if (trend) requireKeys(trend, ['direction'], 'trend');
  ensure(!trend || shape === 'groups', 'trend needs shape groups.');
  ensure(!(link ?? pointCarry) || shape === 'panels', 'link and point-carry need shape panels.');
}

function checkPrediction(prediction: Prediction): void {
  const { method = 'linear', on, order, groupby } = prediction;
  requireKeys(prediction, ['field', 'on', 'as'], 'A predict entry');
  requireOneOf(method, ['linear', 'log', 'exp', 'pow', 'quad', 'poly'], 'A predict method');
  requireCount([on].flat(), 1, method === 'linear' ? 8 : 1, `The "on" of a ${method} prediction`);
  requireNames([on, groupby ?? []].flat(), 'A predict entry');
  ensure(
    order === undefined || (method === 'poly' && order >= 1 && order <= 10),
    '"order" needs method poly, and must be from 1 to 10.',
  );
}
