/** The clauses that look across rows: ordering, temporal series, predictions and windows. */
import * as z from 'zod';
import {
  exactlyOneOf,
  identifier,
  listOf,
  mapping,
  optional,
  required,
  text,
  wholeNumber,
} from './building-blocks.js';

export const directions = { asc: 'Smallest first, blanks last.', desc: 'Largest first.' };

export const ordering = mapping({
  field: required(text, 'The field to sort by.'),
  direction: optional(exactlyOneOf(directions), 'Ascending by default. Descending puts blanks first.'),
});

const metricKind = required(identifier, 'A label for the points, given as metric-kind.');

const measure = mapping({
  field: required(text, 'The field that holds the number.'),
  kind: metricKind,
  key: optional(text, "A field whose value names the metric, in place of the measure's field name."),
});

const metricMap = mapping({
  field: required(text, 'A field that maps metric names to numbers.'),
  kind: metricKind,
  definitions: optional(text, 'A field that lists an id and a name for each metric.'),
  group: optional(text, 'A field whose value is given as metric-group.'),
});

export const temporalSeries = mapping({
  time: required(text, "The field that holds each point's time."),
  series: required(text, 'The field that tells series apart.'),
  shape: optional(
    exactlyOneOf({
      tidy: 'One row for each point. The default.',
      groups: 'One row for each metric, holding its points.',
      panels: 'One row for each metric, holding its series.',
    }),
    'How the points are packed into rows.',
  ),
  carry: optional(listOf(text, 16), 'Fields copied to the output.'),
  measures: optional(listOf(measure, 64), 'Numeric fields that each give a point.'),
  maps: optional(listOf(metricMap, 64), 'Fields that each give several points.'),
  trend: optional(
    mapping({ direction: required(text, 'A carried field that says increase or decrease is good.') }),
    'Adds the change from first point to last. For the groups shape.',
  ),
  link: optional(text, 'A field that gives each point its link. For the panels shape.'),
  'point-carry': optional(listOf(text, 16), 'Fields copied to each point. For the panels shape.'),
});

export const prediction = mapping({
  field: required(text, 'The field to fit.'),
  on: required(z.union([text, listOf(text, 8)]), 'The predictor, or several for a linear fit.'),
  as: required(text, 'The name of the fitted value.'),
  method: optional(
    exactlyOneOf({
      linear: 'A straight line. The default.',
      log: 'A logarithm.',
      exp: 'An exponential.',
      pow: 'A power law.',
      quad: 'A parabola.',
      poly: 'A polynomial of the given order.',
    }),
    'The curve to fit.',
  ),
  groupby: optional(listOf(text), 'Fits each group by itself.'),
  order: optional(wholeNumber(1, 10), 'The degree of a poly fit, 3 by default.'),
});

export const windowEntry = mapping({
  operation: required(
    exactlyOneOf({
      'row-number': "The row's position, from 1.",
      previous: 'The value in the row before.',
      rolling: 'A reduction over a frame of rows.',
      change: 'The difference from the row before.',
    }),
    'What to work out for each row.',
  ),
  field: required(text, 'The field to read.'),
  as: required(text, 'The name of the new field, which must not be in use.'),
  'order-by': required(listOf(ordering, 8), 'The order that decides which rows are neighbours.'),
  groupby: optional(listOf(text, 8), 'Starts afresh for each group.'),
  frame: optional(wholeNumber(1, 1000), 'How many rows a rolling frame holds.'),
  reducer: optional(
    exactlyOneOf({
      mean: 'The average. The default.',
      sum: 'The total.',
      min: 'The least.',
      max: 'The greatest.',
    }),
    'How a rolling frame becomes one value.',
  ),
  alignment: optional(
    exactlyOneOf({ trailing: 'Ends at the row. The default.', centered: 'Has the row in its middle.' }),
    'Where a rolling frame lies.',
  ),
  mode: optional(
    exactlyOneOf({
      absolute: 'The difference. The default.',
      percentage: 'The difference as a percentage of the value before.',
      rate: 'The difference for each unit of time.',
    }),
    'How a change is expressed.',
  ),
  'time-field': optional(text, 'The field that holds the time, for a rate.'),
  unit: optional(
    exactlyOneOf({ second: 'Per second.', minute: 'Per minute.', hour: 'Per hour.', day: 'Per day.' }),
    'The unit of time, for a rate.',
  ),
});
