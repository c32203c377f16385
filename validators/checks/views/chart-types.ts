import type { ChartType, FieldType } from '../../schema/document.js';
import { codes, type ErrorCode } from '../../schema/error-codes.js';
import type { ViewContext } from '../context.js';
import { kindByName } from '../queries/field-set.js';
import { notFor } from '../wording/general.js';
import * as say from '../wording/views.js';
import { type Channel, definitionsIn } from './encoding.js';
import { categories, isAggregated, isPlain } from './field-definition.js';

/** What only some types of chart have: three channels, bubbles, and a list of `y`. */
export type Extra = 'section' | 'reference' | 'weight' | 'value' | 'several y';

export interface ChartRules {
  readonly noun: string;
  /** The types that channels may be given, where they differ from those of any chart. */
  readonly types?: Partial<Record<Channel, readonly FieldType[]>>;
  readonly extras?: readonly Extra[];
  /** It draws each row at its own time, so a temporal `x` needs no `time-unit`. */
  readonly keepsInstants?: boolean;
  /** It needs a small `data.limit`, and this is the code for one that is missing or too large. */
  readonly limitCode?: ErrorCode;
  check?(context: ViewContext): void;
}

const temporal: readonly FieldType[] = ['temporal'];

export const chartTypes: Record<ChartType, ChartRules> = {
  area: { noun: 'an area chart', types: { x: ['ordinal', 'temporal'] } },
  bar: { noun: 'a bar chart' },
  dot: { noun: 'a dot chart', types: { x: temporal }, extras: ['reference'], keepsInstants: true },
  line: { noun: 'a line chart', types: { x: temporal }, extras: ['several y'] },
  pie: { noun: 'a pie chart', types: { x: categories } },
  heatmap: {
    noun: 'a heatmap',
    types: { x: categories, y: categories, color: ['quantitative'] },
    limitCode: codes.reference,
    check({ view, report }) {
      const color = view.at('encoding').at('color');
      report.require(color, this.noun);
      if (isPlain(color)) report.invalid(color.at('aggregate'), codes.reference, say.heatmapAggregate);
    },
  },
  histogram: {
    noun: 'a histogram',
    types: { x: categories },
    check({ view, report }) {
      report.forbidAll(view.at('encoding').pick('color', 'href'), notFor(this.noun), codes.reference);
    },
  },
  'horizontal-bar': {
    noun: 'a horizontal-bar chart',
    types: { x: categories, section: categories },
    extras: ['section'],
    limitCode: codes.reference,
    check({ view, report }) {
      const x = view.at('encoding').at('x');
      const name = x.at('field').value ?? '';
      if (x.at('type').isAbsent && ['time', 'number'].includes(kindByName(name))) {
        report.invalid(x.at('type'), codes.reference, say.untypedCategory(name));
      }
    },
  },
  scatter: {
    noun: 'a scatter chart',
    types: { x: temporal },
    extras: ['value'],
    keepsInstants: true,
    check(context) {
      const size = context.view.at('encoding').at('value');
      if (!size.isWritten) return;
      if (size.at('type').isNot('quantitative')) {
        context.report.invalid(size.at('type'), codes.reference, say.bubbleSize);
      }
      forbidAggregates(['y', 'color', 'value'], 'a bubble chart', context);
    },
  },
  swimlane: {
    noun: 'a swimlane',
    types: { x: temporal, y: categories },
    extras: ['weight'],
    keepsInstants: true,
    check(context) {
      context.report.forbid(
        context.view.at('encoding').at('x').at('time-unit'),
        notFor(this.noun),
        codes.reference,
      );
      forbidAggregates(['y'], this.noun, context);
    },
  },
  treemap: {
    noun: 'a treemap',
    types: { x: categories, color: categories, section: categories },
    extras: ['section'],
    limitCode: codes.value,
    check(context) {
      forbidAggregates(['y', 'color', 'section'], this.noun, context);
    },
  },
};

/** The language holds a chart that names no type to fewer rules than any that does. */
export const untypedChart: ChartRules = { noun: 'a chart', extras: ['section', 'reference', 'several y'] };

const usualTypes: NonNullable<ChartRules['types']> = {
  x: ['nominal', 'ordinal', 'temporal'],
  y: ['quantitative'],
  weight: ['quantitative'],
  reference: ['quantitative'],
};

export function typesFor(channel: Channel, rules: ChartRules): readonly FieldType[] | undefined {
  return rules.types?.[channel] ?? usualTypes[channel];
}

function forbidAggregates(channels: readonly Channel[], noun: string, { view, report }: ViewContext): void {
  for (const definition of definitionsIn(view.at('encoding'), channels).filter(isAggregated)) {
    report.forbid(definition.at('aggregate'), say.inQueryInstead(noun), codes.reference);
  }
}
