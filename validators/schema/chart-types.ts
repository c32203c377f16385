/** Each type of chart, and what it asks of its channels. The schema, the checks and the editor's snippets follow. */
import type * as z from 'zod';
import { codes, type ErrorCode } from './error-codes.js';
import type { fieldDefinition } from './field-definition.js';

type FieldTypes = readonly NonNullable<z.infer<typeof fieldDefinition>['type']>[];

/** What only some types of chart have: three channels, bubbles, and a list of `y`. */
export type Extra = 'section' | 'reference' | 'weight' | 'value' | 'several y';

export interface ChartRules {
  readonly noun: string;
  /** The types that channels may be given, where they differ from those of any chart. */
  readonly types?: Partial<Record<'x' | 'y' | 'color' | 'section', FieldTypes>>;
  readonly extras?: readonly Extra[];
  /** It draws each row at its own time, so a temporal `x` needs no `time-unit`. */
  readonly keepsInstants?: boolean;
  /** It needs a small `data.limit`, and this is the code for one that is missing or too large. */
  readonly limitCode?: ErrorCode;
}

export const categories: FieldTypes = ['nominal', 'ordinal'];
const temporal: FieldTypes = ['temporal'];

function charts<Name extends string>(
  types: Record<Name, ChartRules & { readonly description: string }>,
): typeof types {
  return types;
}

export const layerableCharts = charts({
  area: {
    description: 'A filled area from zero, stacked by color.',
    noun: 'an area chart',
    types: { x: ['ordinal', 'temporal'] },
  },
  bar: { description: 'Upright bars.', noun: 'a bar chart' },
  dot: {
    description: 'Unjoined points over time.',
    noun: 'a dot chart',
    types: { x: temporal },
    extras: ['reference'],
    keepsInstants: true,
  },
  line: {
    description: 'Lines over time.',
    noun: 'a line chart',
    types: { x: temporal },
    extras: ['several y'],
  },
});

export const chartTypes = charts({
  ...layerableCharts,
  heatmap: {
    description: 'A grid of two categories, coloured by an aggregate.',
    noun: 'a heatmap',
    types: { x: categories, y: categories, color: ['quantitative'] },
    limitCode: codes.reference,
  },
  histogram: {
    description: 'How often the values of y fall in each bin.',
    noun: 'a histogram',
    types: { x: categories },
  },
  'horizontal-bar': {
    description: 'Bars with their labels on the left, for rankings.',
    noun: 'a horizontal-bar chart',
    types: { x: categories, section: categories },
    extras: ['section'],
    limitCode: codes.reference,
  },
  pie: { description: 'Shares of a total.', noun: 'a pie chart', types: { x: categories } },
  scatter: {
    description: 'Points at their true times. With value, bubbles.',
    noun: 'a scatter chart',
    types: { x: temporal },
    extras: ['value'],
    keepsInstants: true,
  },
  swimlane: {
    description: 'Events over time, in one lane for each category.',
    noun: 'a swimlane',
    types: { x: temporal, y: categories },
    extras: ['weight'],
    keepsInstants: true,
  },
  treemap: {
    description: 'Tiles whose area is y.',
    noun: 'a treemap',
    types: { x: categories, color: categories, section: categories },
    extras: ['section'],
    limitCode: codes.value,
  },
});

/** The language holds a chart that names no type to fewer rules than any that does. */
export const untypedChart: ChartRules = { noun: 'a chart', extras: ['section', 'reference', 'several y'] };

const usualTypes: Partial<Record<string, FieldTypes>> = {
  x: ['nominal', 'ordinal', 'temporal'],
  y: ['quantitative'],
  weight: ['quantitative'],
  reference: ['quantitative'],
};

export function typesFor(channel: string, rules: ChartRules): FieldTypes | undefined {
  const types: typeof usualTypes = { ...usualTypes, ...rules.types };
  return types[channel];
}
