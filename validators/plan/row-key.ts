/** The part of a field definition that decides which values it stands for. */
export interface EncodedField {
  readonly field: string;
  readonly aggregate?: string;
  readonly as?: string;
  readonly 'time-unit'?: string;
}

export function isAggregated(definition: EncodedField): boolean {
  return definition.aggregate !== undefined && definition.aggregate !== 'none';
}

/** Where a channel's or a column's value is in `ViewRow.values`. A bucketed time is the ISO start of its bucket. */
export function rowKey(definition: EncodedField): string {
  if (isAggregated(definition)) return definition.as ?? `${definition.aggregate}-${definition.field}`;
  return definition['time-unit'] ? `${definition.field} (${definition['time-unit']})` : definition.field;
}
