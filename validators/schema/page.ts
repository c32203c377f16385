import * as z from 'zod';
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
import { form, route } from './page-navigation.js';
import { viewData } from './view-data.js';
import { view } from './view.js';

export const tooltip = mapping({
  label: required(text, 'The accessible name of the tooltip.'),
  description: required(text, 'The text of the tooltip.'),
  icon: optional(icon, 'The icon that shows it.'),
});

const section = mapping({
  id: required(identifier, 'Names the section within its page.'),
  layout: required(
    exactlyOneOf({
      full: 'The whole width.',
      wide: 'Most of the width.',
      narrow: 'The rest of the width.',
      horizontal: 'Views side by side.',
    }),
    'How much room the section takes.',
  ),
  views: required(listOf(text), 'The ids of its views.'),
  title: optional(anyText, 'The heading of the section.'),
  description: optional(anyText, 'A line under the heading.'),
  'count-source': optional(text, 'A source whose number of rows the heading shows.'),
  'count-sources': optional(listOf(text), 'Sources whose count-field the heading adds up.'),
  'count-field': optional(identifier, 'The field of count-sources to add up.'),
  'count-label': optional(text, 'The words after the count.'),
});

const sections = optional(
  listOf(section),
  'Groups the views. Together the sections name every view once, in order.',
);

const builtInPage = oneOf({
  overview: 'The whole operation at a glance.',
  organizations: 'Organizations.',
  repositories: 'Repositories.',
  campaigns: 'Campaigns.',
  workflows: 'Workflows.',
  runs: 'Runs.',
  audits: 'Audit records.',
  experiments: 'Experiments.',
  graders: 'Graders.',
  evals: 'Evaluations.',
  usage: 'Tokens and credits.',
  'engines-models': 'Engines and models.',
  'operational-value': 'Operational value.',
  findings: 'Findings.',
  issues: 'Issues.',
});

/** The language looks at only these keys of a built-in page's own views, and lets any other pass. */
const builtInView = view
  .pick({
    subject: true,
    objective: true,
    acceptance: true,
    disclosure: true,
    element: true,
    'filter-bar': true,
  })
  .extend({
    data: required(viewData.pick({ arguments: true }).loose(), 'Which rows the view shows.'),
    encoding: optional(
      view.shape.encoding.unwrap().pick({ actions: true }).loose(),
      'Which fields it shows.',
    ),
  })
  .loose() as unknown as typeof view;

const builtInDefinition = mapping({
  views: required(
    listOf(z.union([text, builtInView])),
    'The views, which must show what the built-in page demands.',
  ),
  sections,
  'data-state': required(
    mapping({ availability: required(z.literal(true), 'Always true.') }),
    'Promises that the page shows when data is unavailable.',
  ),
});

const requirement = mapping({
  capability: optional(
    exactlyOneOf({ 'cli-queue': 'Running commands.', admin: 'Administration.' }),
    'What the site must be able to do.',
  ),
  source: optional(text, 'A source that the site must have.'),
  message: optional(text, 'What to say otherwise.'),
});

const indicator = mapping({
  label: required(text, 'What the dot means.'),
  any: required(listOf(text), 'Sources, any of which turns the dot on by having a row.'),
});

export const page = mapping({
  id: required(identifier, 'Names the page. In a preview it is query-preview.'),
  kind: required(
    oneOf({
      custom: 'A page of your own views.',
      'built-in': "One of CAO's standard pages. Not in a preview.",
    }),
    'The kind of page.',
  ),
  title: optional(anyText, 'The heading of the page.'),
  description: optional(anyText, 'A line under the heading.'),
  views: optional(
    listOf(z.union([text, view])),
    'The views, in reading order. A full dashboard may name reusable ones by id.',
  ),
  sections,
  intent: optional(text, 'What the author asked for, in at most 8,000 characters.'),
  ...annotations,
  icon: optional(icon, 'The icon in the navigation.'),
  'navigation-label': optional(anyText, 'The name in the navigation.'),
  'navigation-indicator': optional(indicator, 'Shows a dot in the navigation.'),
  tooltip: optional(tooltip, 'Help beside the heading.'),
  'class-name': optional(identifier, 'A CSS class for the page.'),
  experimental: optional(flag, 'Marks the page as experimental.'),
  'filter-bar': optional(flag, 'Offers filters for the whole page.'),
  'view-mode-control': optional(flag, 'Offers chart, card and table modes. True by default.'),
  'mode-indicator': optional(flag, 'Shows whether the rollout is live or in review.'),
  'query-binding': optional(
    exactlyOneOf({ view: 'Each view by itself. The default.', page: 'All views together.' }),
    'How the views follow the data.',
  ),
  requires: optional(requirement, 'What the page needs of the site.'),
  'pull-refresh': optional(flag, 'Refreshes when pulled down. Not in a preview.'),
  'retain-on-navigation': optional(flag, 'Keeps the page alive while another is open. Not in a preview.'),
  route: optional(route, 'How the page is addressed. Not in a preview.'),
  form: optional(form, 'Controls that supply query parameters. Not in a preview.'),
  page: optional(builtInPage, 'Which built-in page this is.'),
  definition: optional(builtInDefinition, 'The content of a built-in page.'),
});
