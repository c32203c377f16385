import { rowKey } from '../../../../validators/plan/row-key.js';
import type { Caveat, ViewRow } from '../../../../validators/plan/view-data.js';
import type { FieldDefinition, Unit } from '../../../../validators/schema/document.js';
import { measureTitle } from '../../format/titles.js';
import { formatValue, isKnown, quantityOf, unitOf } from '../../format/value.js';
import type { ChartContext } from '../chart.js';

export interface Amount {
  /** Null when it is unknown, which is never drawn as zero. */
  value: number | null;
  text: string;
  caveat?: Caveat;
}

/** A quantitative channel. */
export interface Measure {
  /** In a view's rows. */
  key: string;
  title: string;
  unit?: Unit;
  read(row: ViewRow): Amount;
  amountOf(value: number | null, caveat?: Caveat): Amount;
}

export function measureOf(definition: FieldDefinition, { dashboard: { units } }: ChartContext): Measure {
  const field: FieldDefinition = { ...definition, type: 'quantitative' };
  const key = rowKey(field);
  const amountOf = (value: number | null, caveat?: Caveat): Amount => ({
    value,
    caveat,
    text: formatValue(value, field, { units }, caveat),
  });
  const read = ({ values, caveats }: ViewRow): Amount =>
    amountOf((isKnown(values[key]) ? quantityOf(values[key], field) : null) ?? null, caveats.get(key));
  return { key, title: measureTitle(field), unit: unitOf(field, units), read, amountOf };
}

/** A sum with an unknown or incomplete part is a lower bound, and one with no known part is unknown. */
export function sumAmounts(amounts: readonly Amount[], measure: Measure): Amount {
  const values = knownValues(amounts);
  if (values.length === 0) return amounts[0] ?? measure.amountOf(null);
  const sum = values.reduce((total, value) => total + value);
  const shares = amounts.map(({ value, caveat }) =>
    caveat && 'total' in caveat ? caveat : { known: value === null ? 0 : 1, total: 1 },
  );
  const known = shares.reduce((count, share) => count + share.known, 0);
  const total = shares.reduce((count, share) => count + share.total, 0);
  const kind = amounts.some(({ caveat }) => caveat?.kind === 'approximate') ? 'approximate' : 'lower-bound';
  return measure.amountOf(sum, known < total ? { kind, known, total } : undefined);
}

export function knownValues(amounts: readonly Amount[]): number[] {
  return amounts.flatMap(({ value }) => value ?? []);
}
