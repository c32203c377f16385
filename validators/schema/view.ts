import * as z from 'zod';
import { actionLevel, drill, rowAction } from './actions.js';
import {
  annotations,
  anyText,
  exactlyOneOf,
  flag,
  icon,
  identifier,
  listOf,
  mapping,
  oneOf,
  optional,
  required,
  text,
} from './building-blocks.js';
import { list } from './cards.js';
import { chartKeys } from './chart.js';
import { countUp, element, elementConfig, titleLink } from './element.js';
import { coded, codes } from './error-codes.js';
import { facetField, fieldDefinition } from './field-definition.js';
import { viewData } from './view-data.js';

const mark = oneOf({
  metric: 'One number.',
  table: 'Rows and columns.',
  list: 'A card for each row.',
  chart: 'A chart, of the type that chart names.',
  element: "A widget of CAO's own dashboard. Not in a preview.",
  callout: 'A fixed notice. Not in a preview.',
});

const encoding = mapping({
  value: optional(fieldDefinition, 'The number of a metric, or the size of bubbles in a scatter chart.'),
  columns: optional(listOf(fieldDefinition), 'The fields of a table or list, in order.'),
  x: optional(fieldDefinition, 'The category or time of a chart, even when its bars lie flat.'),
  y: optional(
    z.union([fieldDefinition, listOf(fieldDefinition)]),
    'The amount of a chart. A line takes two to eight as a list.',
  ),
  color: optional(fieldDefinition, 'Splits a chart into series. In a heatmap, the amount.'),
  section: optional(fieldDefinition, 'Groups horizontal bars or treemap tiles under headings.'),
  weight: optional(fieldDefinition, 'How many events a row of a swimlane stands for.'),
  reference: optional(fieldDefinition, 'Draws level lines in a dot chart.'),
  href: optional(fieldDefinition, 'A link field, such as run-link, that a row or point opens.'),
  facet: optional(facetField, 'Makes a panel for each value.'),
  row: optional(facetField, 'Makes a row of panels for each value.'),
  column: optional(facetField, 'Makes a column of panels for each value.'),
  card: optional(text, 'The card template of a lazy table. Not in a preview.'),
  actions: optional(listOf(rowAction), 'Buttons on each row. Not in a preview.'),
});

const metricCard = mapping({
  style: required(oneOf({ card: 'A card with an icon.' }), 'How the metric looks.'),
  icon: required(icon, 'The icon of the card.'),
  tone: required(
    oneOf({
      attention: 'Needs a look.',
      danger: 'Something is wrong.',
      neutral: 'Plain.',
      review: 'Awaits review.',
    }),
    'The colour of the card.',
  ),
  'navigation-page': required(identifier, "The page that the card opens. The view's own will do."),
  animate: optional(countUp, 'How the number comes in.'),
});

const filterGroup = mapping({
  label: required(text, 'The heading of the options.'),
  field: required(text, "The field of the view's source to filter."),
  source: required(text, 'Another query, which lists the options.'),
  'value-field': required(text, "The field of that query that holds each option's value."),
  'label-field': optional(text, "The field of that query that holds each option's text."),
});

const filterControl = mapping({
  id: required(identifier, 'Names the control within the view.'),
  label: required(text, 'The text of its button.'),
  groups: required(
    coded(listOf(coded(filterGroup, codes.reference)), codes.reference),
    'Its groups of checkboxes.',
  ),
});

const filterBar = mapping({
  filters: required(
    coded(listOf(coded(filterControl, codes.reference)), codes.reference),
    'The controls of the bar.',
  ),
});

const requirement = mapping({
  backend: required(
    exactlyOneOf({ static: 'A site without a server.', hosted: 'A site with one.' }),
    'What the view needs.',
  ),
  'on-unavailable': optional(
    exactlyOneOf({ message: 'Says why. The default.', hide: 'Hides the view.' }),
    'What happens without it.',
  ),
  message: optional(text, 'What to say without it.'),
});

const tableKeys = {
  controls: optional(
    oneOf({
      interactive: 'Search, sorting, column filters and summaries. The default.',
      'filter-only': 'Only the filter bar and paging.',
      static: 'Every row, and no controls.',
    }),
    'The controls of a table.',
  ),
  'column-summaries': optional(flag, 'Whether a table sums up each column. True by default.'),
  tree: optional(
    mapping({
      'id-field': required(identifier, 'The field that identifies a row.'),
      'parent-field': required(identifier, "The field that holds the id of a row's parent."),
    }),
    'Indents the rows of a static table under their parents.',
  ),
  'lazy-list': optional(flag, 'Fetches more rows on scrolling. Not in a preview.'),
  'card-drill': optional(drill, 'Where the cards of a lazy table lead. Not in a preview.'),
};

export const view = mapping({
  id: required(identifier, 'Names the view within its page, and is its title by default.'),
  mark: required(mark, 'The kind of view.'),
  title: optional(anyText, 'The heading of the view.'),
  description: optional(anyText, 'A line under the heading.'),
  data: optional(viewData, 'Which rows the view shows.'),
  encoding: optional(encoding, 'Which fields the view shows, and where.'),
  ...annotations,
  'show-title': optional(flag, 'Whether the heading is visible. True by default.'),
  layout: optional(
    oneOf({
      full: 'The whole width.',
      'full-view': 'The whole width and height.',
      half: 'Half the width.',
      third: 'A third of the width.',
      horizontal: 'A strip.',
    }),
    'How much room the view takes. It never changes the reading order.',
  ),
  disclosure: optional(
    exactlyOneOf({ essential: 'Always open. The default.', supplemental: 'Collapsed at first.' }),
    'Whether the view starts open.',
  ),
  'disclosure-label': optional(text, 'The text that opens a supplemental view.'),
  'empty-message': optional(text, 'What a table, list or chart says when it has no row.'),
  metric: optional(metricCard, 'Draws a metric as a card.'),
  list: optional(list, 'The look of a list.'),
  'filter-bar': optional(coded(filterBar, codes.reference), 'Checkboxes that filter a list or table.'),
  ...tableKeys,
  ...chartKeys,
  locked: optional(flag, 'Asks other authors to leave the view alone.'),
  prompt: optional(
    exactlyOneOf({
      auto: 'When it has all three annotations. The default.',
      none: 'Never.',
      always: 'Always.',
    }),
    'When the view offers a prompt about itself.',
  ),
  'prompt-level': optional(actionLevel, 'How far that prompt may go.'),
  requires: optional(requirement, 'The kind of site that the view needs. Not in a preview.'),
  actions: optional(listOf(text), 'The cli-actions placed on this view. Not in a preview.'),
  element: optional(element, 'The widget of an element view.'),
  config: optional(elementConfig, 'The settings of that widget.'),
  'title-link': optional(titleLink, "Links an element's title."),
  callout: optional(
    mapping({
      label: required(text, 'The word above the notice.'),
      icon: required(icon, 'The icon of the notice.'),
    }),
    'The look of a callout view.',
  ),
  views: optional(z.unknown(), 'Not allowed: views do not nest. Group them with the sections of the page.'),
}).meta({ id: 'view' });
