import type { Dashboard, Encoding, FacetField, FieldDefinition, Layer, View } from '../schema/document.js';
import { rowKey } from './row-key.js';

export type Facets = Partial<Record<'field' | 'row' | 'column', FacetField>>;

/** A view's facet fields, whichever way it writes them. */
export function facetsOf({ facet, encoding }: View): Facets {
  if (facet) return 'field' in facet ? { field: facet } : facet;
  return { field: encoding.facet, row: encoding.row, column: encoding.column };
}

/** The fields that group or measure, each once, in the order in which they break ties. */
export function channelFields(view: View): FieldDefinition[] {
  const { field, row, column } = facetsOf(view);
  const facets = [field, row, column].filter((facet) => facet !== undefined);
  const fields = [...encodingsOf(view).flatMap(encodedFields), ...facets];
  return [...new Map(fields.map((definition) => [rowKey(definition), definition])).values()];
}

/** The fields that a view reads without grouping by them: its links, its tree and its card template. */
export function carriedFields(dashboard: Dashboard, view: View): string[] {
  const card = dashboard['card-templates']?.find(({ id }) => id === view.list?.card);
  const shown = card
    ? [card.title, card.subtitle, card.status, ...card.labels, ...card.details, ...(card.timing ?? [])]
    : [];
  return [
    ...[...encodingsOf(view).map(({ href }) => href), ...shown].map((definition) => definition?.field),
    card?.['icon-field'],
    card?.status?.['fallback-field'],
    view.tree?.['id-field'],
    view.tree?.['parent-field'],
  ].filter((field) => field !== undefined);
}

function encodingsOf({ encoding = {}, layer = [] }: View | Layer): Encoding[] {
  return [encoding, ...layer.flatMap(encodingsOf)];
}

function encodedFields({
  x,
  y,
  color,
  section,
  columns,
  value,
  weight,
  reference,
}: Encoding): FieldDefinition[] {
  return [x, y, color, section, columns, value, weight, reference]
    .flat()
    .filter((field) => field !== undefined);
}
