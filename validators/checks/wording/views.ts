import { notFor, quote, series } from './general.js';

export const unit = "one of the dashboard's units";
export const card = "one of the dashboard's card-templates";
export const page = 'a page of this dashboard';
export const linkField = 'the name of a link field';
export const sortable = 'a field or aggregate that this view shows';
export const encodeToSort = 'The view can sort only by what it encodes; encode it, or sort in the query.';

export const aliasNeedsAggregate =
  'names an aggregate, and this field has none; to change the label, use "title"';
export const onlyOnColumns = 'is only for the columns of a table or list';
export const treeNeedsStatic = 'A tree needs "controls: static", since sorting and paging would break it up.';
export const treeFieldsDiffer = 'The id-field and the parent-field must be different fields.';
export const partialSourceDiffers = 'The partial-source must differ from the source.';
export const optionsNeedOwnSource = "The options need a query of their own, apart from the view's source.";
export const bubbleSize = 'The size of bubbles must say "type: quantitative".';
export const heatmapAggregate =
  'The color of a heatmap needs an aggregate, such as sum or mean, to give each cell one value.';
export const seriesCount = 'A list of y fields must hold two to eight. For one, write it without the list.';
export const mixedFacets = 'cannot stand beside another way of writing facets; keep one';
export const facetFieldOrGrid = 'cannot stand beside "field"; give one field, or a row and a column';

export function inQueryInstead(chart: string): string {
  return `${notFor(chart)}; do this in the query instead`;
}

export function wrongType(channel: string, user: string, types: readonly string[]): string {
  return `The ${channel} of ${user} must be ${series(types, 'or')}.`;
}

export function notCategorical(name: string): string {
  return `${quote(name)} is not a category. Use a field that is, or compute one in the query.`;
}

export function untypedCategory(name: string): string {
  return `By its name, ${quote(name)} is not a category. Add "type: nominal" to use it as one.`;
}

export function notAdditive(name: string): string {
  return `A view can sum only an additive name, such as aic, input-tokens or tool-calls. Sum ${quote(name)} in the query, or select it under such a name.`;
}

export function nonAdditive(name: string): string {
  return `${quote(name)} cannot be added up or counted in a view. Use mean, min or max.`;
}

export function notTemporalName(name: string): string {
  return `A time-unit needs a temporal name, such as date, started-at or observed-at. Output ${quote(name)} from the query as "date".`;
}

export function needsTimeUnit(hasTemporalName: boolean): string {
  const rename = hasTemporalName ? '' : ' The field then needs a temporal name too, such as "date".';
  return `A temporal x needs "time-unit" (hour, day, week or month), even if the query has bucketed it.${rename}`;
}

export function formatNeeds(format: string, types: readonly string[]): string {
  return `The format ${format} needs a field whose type is ${series(types, 'or')}.`;
}

export function formatOnlyOnColumns(format: string): string {
  return `The format ${format} ${onlyOnColumns}.`;
}

export function repeatedOutput(name: string): string {
  return `Two aggregates of this view are called ${quote(name)}. Rename one with "as".`;
}

export function ambiguousOrder(name: string): string {
  return `${quote(name)} is both an aggregate of this view and a field of its source. Rename the aggregate with "as".`;
}

export function chartLimit(chart: string, most: number): string {
  return `Give ${chart} a "limit" of at most ${most} in its data.`;
}

export const layersReplaceChart = 'cannot stand beside "layer"; name the type of chart in each layer';
export const layerChannels = 'is not a channel of layers, which have only x, y, color and href';
export const layerTakesOneField =
  'A channel of a layered chart holds one field. Give each field a layer of its own.';
export const layerXTypes =
  "All layers share the x axis, so the type of this x must be that of the first layer's.";
export const layerUnits =
  'Layers that share the y axis need the same unit. Match the units, or add "resolve: {scale: {y: independent}}".';

export function tooManyLayers(most: number): string {
  return `A chart has at most ${most} layers that draw.`;
}

export function layersTooDeep(most: number): string {
  return `Layers may nest at most ${most} deep.`;
}
