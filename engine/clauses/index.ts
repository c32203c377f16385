import { EVERY_FIELD, type FieldSet, type Table } from '../columns/table.js';
import type { Query } from '../query.js';
import { applyAggregate } from './aggregate.js';
import { applyCompute } from './compute.js';
import { applyFacet } from './facet.js';
import { applyFilter, fieldsReadByFilter } from './filter.js';
import { applyJoin } from './join.js';
import { applyLimit, applyOrder } from './order-by.js';
import { applyPredict, fieldsReadByPrediction } from './predict.js';
import { applySelect } from './select.js';
import { fieldsReadByTemporalSeries } from './temporal-points.js';
import { applyTemporalSeries } from './temporal-series.js';
import { applyUnion } from './union.js';
import { applyWindow, fieldsReadByWindow } from './window.js';

export type ClauseName = Exclude<keyof Query, 'name' | 'from'>;

export interface ClauseContext {
  tableOf(source: string): Table;
  evaluatedAt: string;
  /** How many rows a sort has to get right. */
  sortLimit: number | undefined;
}

/** Notes that these fields will be read from another source. */
export type Demand = (source: string, fields: Iterable<string | typeof EVERY_FIELD>) => void;

interface Clause<Spec> {
  apply(table: Table, spec: Spec, context: ClauseContext): Table;
  /** The fields of its input that the clause reads, when `wanted` are read from its output. */
  reads(spec: Spec, wanted: FieldSet, demand: Demand): Iterable<string | typeof EVERY_FIELD>;
}

function isWanted(wanted: FieldSet, field: string): boolean {
  return wanted.has(field) || wanted.has(EVERY_FIELD);
}

/** For entries that each add a field, and may read those added before them. */
function readsOfEntries<Entry extends { as: string }>(
  entries: readonly Entry[],
  wanted: FieldSet,
  readsOf: (entry: Entry, isRead: boolean) => string[],
): FieldSet {
  const fields = new Set(wanted);
  for (const entry of entries.toReversed()) {
    const isRead = isWanted(fields, entry.as);
    fields.delete(entry.as);
    for (const field of readsOf(entry, isRead)) fields.add(field);
  }
  return fields;
}

/** In the order in which they run. */
const clauses: { [Name in ClauseName]: Clause<NonNullable<Query[Name]>> } = {
  union: {
    apply: (table, sources, { tableOf }) => applyUnion([table, ...sources.map(tableOf)]),
    reads(sources, wanted, demand) {
      for (const source of sources) demand(source, wanted);
      return wanted;
    },
  },
  joins: {
    apply: (table, joins, { tableOf }) =>
      joins.reduce((left, join) => applyJoin(left, tableOf(join.source), join), table),
    reads(joins, wanted, demand) {
      const fields = new Set(wanted);
      for (const { source, type, on, fields: imports } of joins.toReversed()) {
        const read = imports.filter(({ as }) => isWanted(fields, as));
        demand(source, [...on.map(({ right }) => right), ...read.map(({ field }) => field)]);
        for (const { as } of imports) fields.delete(as);
        if (type !== 'left' || read.length > 0) for (const { left } of on) fields.add(left);
      }
      return fields;
    },
  },
  filter: { apply: applyFilter, reads: (filter, wanted) => [...wanted, ...fieldsReadByFilter(filter)] },
  compute: {
    apply: (table, computations, { evaluatedAt }) => applyCompute(table, computations, evaluatedAt),
    reads: (computations, wanted) =>
      readsOfEntries(computations, wanted, ({ args }, isRead) =>
        isRead ? args.flatMap((argument) => ('field' in argument ? argument.field : [])) : [],
      ),
  },
  'temporal-series': { apply: applyTemporalSeries, reads: fieldsReadByTemporalSeries },
  aggregate: {
    apply: applyAggregate,
    reads: ({ by = [], values }) => [
      ...by,
      ...values.flatMap(({ field, filter = {} }) => [field, ...fieldsReadByFilter(filter)]),
    ],
  },
  predict: {
    apply: applyPredict,
    reads: (entries, wanted) => readsOfEntries(entries, wanted, fieldsReadByPrediction),
  },
  window: {
    apply: applyWindow,
    reads: (entries, wanted) => readsOfEntries(entries, wanted, fieldsReadByWindow),
  },
  select: {
    apply: applySelect,
    reads: (selected, wanted) =>
      selected.flatMap(({ field, as }) => (isWanted(wanted, as ?? field) ? field : [])),
  },
  'order-by': {
    apply: (table, orderings, { sortLimit }) => applyOrder(table, orderings, sortLimit),
    reads: (orderings, wanted) => [...wanted, ...orderings.map(({ field }) => field)],
  },
  limit: { apply: applyLimit, reads: (_limit, wanted) => wanted },
  facet: {
    apply: applyFacet,
    reads: ({ field, row, column }, wanted) => [
      ...wanted,
      ...[field, row, column].filter((name) => name !== undefined),
    ],
  },
};

export interface Step {
  clause: ClauseName;
  apply(table: Table, context: ClauseContext): Table;
  reads(wanted: FieldSet, demand: Demand): FieldSet;
}

/** The clauses that a query has, in the order in which they run. */
export function stepsOf(query: Query): Step[] {
  return (Object.keys(clauses) as ClauseName[]).flatMap((name): Step[] => {
    const spec = query[name];
    if (spec === undefined || (Array.isArray(spec) && spec.length === 0)) return [];
    const clause = clauses[name] as Clause<unknown>;
    return [
      {
        clause: name,
        apply: (table, context) => clause.apply(table, spec, context),
        reads: (wanted, demand) => new Set(clause.reads(spec, wanted, demand)),
      },
    ];
  });
}
