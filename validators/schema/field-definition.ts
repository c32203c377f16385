import { anyText, flag, mapping, oneOf, optional, required, text } from './building-blocks.js';
import { coded, codes } from './error-codes.js';

const categoryTypes = { nominal: 'Categories with no order.', ordinal: 'Categories in an order.' };

const categoryFormats = {
  'workflow-relative-path': 'A workflow path without its leading .github/workflows/.',
  'workflow-identity-label': 'owner/repo:.github/workflows/a.md as "a.md (owner/repo)".',
};

const fieldType = oneOf({ ...categoryTypes, quantitative: 'Amounts.', temporal: 'Points in time.' });

const aggregate = oneOf({
  none: 'Each value as it is. The default.',
  count: 'How many values are known.',
  'distinct-count': 'How many different values there are.',
  sum: 'The total. Only for an additive name, such as aic.',
  mean: 'The average of the known values.',
  min: 'The least known value.',
  max: 'The greatest known value.',
});

const timeUnit = oneOf({
  hour: 'Hours.',
  day: 'Days in UTC.',
  week: 'Weeks in UTC, from Monday.',
  month: 'Months in UTC.',
});

const format = oneOf({
  'human-friendly-timestamp': 'A time as "3 hours ago", or as a date once a week has passed.',
  ...categoryFormats,
  'workflow-run-url': 'The address of an Actions run, as a link named by its id. For columns.',
  'shortened-url': 'An HTTPS address as a short link. For columns.',
});

const display = oneOf({
  text: 'Plain text. The default.',
  label: 'Capitalised, and a pill in a list of issues.',
  ref: 'A Git ref.',
  digest: 'A shortened hash.',
  status: 'A badge coloured by outcome.',
  'grader-status': 'A badge for pass, fail or error.',
  mode: 'A badge for live or review.',
  'active-state': 'A badge for active or not.',
  'run-link': "Linked through the row's run-link.",
  'repository-link': "Linked through the row's repository-link.",
  'workflow-link': "Linked through the row's workflow-link.",
  'evidence-link': "Linked through the row's evidence-link.",
  'outcome-link': 'One line, linked to the outcome.',
});

const field = required(text, "A field that the view's source outputs.");
const title = optional(anyText, 'The label shown. By default, the name of the field, capitalised.');

export const fieldDefinition = mapping({
  field,
  type: optional(fieldType, "How to treat the values. By default it follows from the field's name."),
  aggregate: optional(aggregate, 'Reduces the rows that the query returned. Totals belong in the query.'),
  as: optional(text, 'Names the aggregate for order-by. By default it is <aggregate>-<field>.'),
  'time-unit': optional(timeUnit, 'Buckets a field with a temporal name, such as date or started-at.'),
  title,
  unit: optional(text, "One of the dashboard's units."),
  format: optional(format, 'How the value is written. It never changes grouping or order.'),
  display: optional(display, 'How a cell of a table or list looks.'),
  filter: optional(flag, 'Whether an interactive table offers this column as a filter. True by default.'),
}).meta({ id: 'field-definition' });

export const facetField = coded(
  mapping({
    field,
    type: optional(coded(oneOf(categoryTypes), codes.reference), 'How to treat the values.'),
    title,
    format: optional(coded(oneOf(categoryFormats), codes.reference), 'How captions are written.'),
  }),
  codes.reference,
);
