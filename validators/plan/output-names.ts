import type { Query } from '../../engine/query.js';

/** The fields of a tidy series. The other shapes hold nested points, on which the plan has nothing to do. */
const POINT_FIELDS = [
  'time',
  'series',
  'metric',
  'metric-key',
  'metric-name',
  'metric-kind',
  'metric-group',
  'value',
];

/** The names of a valid query's plain fields, in order. The page loads this, and leaves the validator to its worker. */
export function outputNames(query: Query, outputsOf: (source: string) => Iterable<string>): string[] {
  if (query.facet) return [];
  if (query.select?.length) return query.select.map(({ field, as }) => as ?? field);
  return [...groupedNames(query, outputsOf), ...namesOf(query.predict), ...namesOf(query.window)];
}

function groupedNames(query: Query, outputsOf: (source: string) => Iterable<string>): string[] {
  const { aggregate, 'temporal-series': series, union = [], joins = [] } = query;
  if (aggregate) return [...(aggregate.by ?? []), ...namesOf(aggregate.values)];
  if (series) return [...(series.carry ?? []), ...((series.shape ?? 'tidy') === 'tidy' ? POINT_FIELDS : [])];
  return [
    ...[query.from, ...union].flatMap((source) => [...outputsOf(source)]),
    ...joins.flatMap(({ fields }) => namesOf(fields)),
    ...namesOf(query.compute),
  ];
}

function namesOf(entries: readonly { readonly as: string }[] = []): string[] {
  return entries.map(({ as }) => as);
}
