/** An authored query's clauses after its joins, added to a chain and noted as steps. */
import type { Filter } from '../../engine/query.js';
import type { AuthoredQuery } from '../schema/document.js';
import { addAggregate } from './lineage/aggregate.js';
import type { Lineage } from './lineage/lineage.js';
import { addSelection } from './lineage/projection.js';
import { addTemporalSeries } from './lineage/temporal-series.js';
import { addPrediction, addWindowEntry } from './lineage/window.js';
import type { QueryChain } from './query-chain.js';
import { restrict, type Restriction } from './restrictions.js';
import type { StepList } from './steps.js';

/** The engine does best with a filter whole, so its tests are parted only to be counted. */
export function addFilter(
  chain: QueryChain,
  lineage: Lineage,
  filter: Filter | undefined,
  steps: StepList,
): void {
  if (!filter || !steps.isKept) return void chain.add({ filter });
  const { predicates = [], search } = filter;
  predicates.forEach((predicate, index) => {
    steps.note({ kind: 'predicate', index }, chain.add({ filter: { predicates: [predicate] } }), lineage);
  });
  if (search) steps.note({ kind: 'search' }, chain.add({ filter: { search } }), lineage);
}

export function addRestrictions(
  chain: QueryChain,
  lineage: Lineage,
  restrictions: readonly Restriction[],
  steps: StepList,
): void {
  if (!steps.isKept) return restrict(chain, restrictions);
  for (const restriction of restrictions) {
    restrict(chain, [restriction]);
    steps.note({ kind: 'restriction', restriction }, chain, lineage);
  }
}

/** The clauses from `temporal-series` to `select`. */
export function addReshaping(
  chain: QueryChain,
  input: Lineage,
  query: AuthoredQuery,
  steps: StepList,
): Lineage {
  const { 'temporal-series': series, aggregate, predict = [], window = [], select = [] } = query;
  let lineage = input;
  if (series)
    lineage = steps.note({ kind: 'temporal-series' }, chain, addTemporalSeries(chain, lineage, series));
  if (aggregate) lineage = steps.note({ kind: 'aggregate' }, chain, addAggregate(chain, lineage, aggregate));
  for (const prediction of predict) lineage = addPrediction(chain, lineage, prediction);
  if (predict.length > 0) steps.note({ kind: 'predict' }, chain, lineage);
  for (const entry of window) lineage = addWindowEntry(chain, lineage, entry);
  if (window.length > 0) steps.note({ kind: 'window' }, chain, lineage);
  if (select.length > 0)
    lineage = steps.note({ kind: 'select' }, chain, addSelection(chain, lineage, select));
  return lineage;
}

/** A sort shares its step's rows with the limit after it, under which the engine sorts only the rows that are kept. */
export function addEnding(chain: QueryChain, lineage: Lineage, query: AuthoredQuery, steps: StepList): void {
  const { 'order-by': orderings, limit, facet } = query;
  chain.add({ 'order-by': orderings, limit });
  if (orderings?.length) steps.note({ kind: 'order-by' }, chain, lineage);
  if (limit !== undefined) steps.note({ kind: 'limit' }, chain, lineage);
  if (facet) steps.note({ kind: 'facet' }, chain.add({ facet }), lineage);
}
