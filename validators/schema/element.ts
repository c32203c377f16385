/** Widgets built into CAO's own dashboard, which only a full dashboard may use. */
import * as z from 'zod';
import {
  exactlyOneOf,
  flag,
  identifier,
  listOf,
  mapping,
  oneOf,
  optional,
  required,
  text,
} from './building-blocks.js';

export const element = oneOf({
  'all-campaign-memory': 'What all campaigns remember.',
  'campaign-route': 'The pages of one campaign.',
  'command-terminal': 'The output of a command.',
  'configuration-policy': 'The policy in force.',
  'entity-route': 'The page of one entity.',
  'environment-defaults': 'Reads and changes gh-aw defaults.',
  'factory-floor': 'The stations of the overview.',
  'factory-header': 'The heading of the overview.',
  'link-button-list': 'A button for each row.',
  markdown: 'A field drawn as Markdown.',
  'measure-history': 'Measures over time.',
  'modernization-controls': 'The commands of a modernization campaign.',
  'outcome-detail': 'One outcome.',
  'outcome-detail-section': 'One part of an outcome.',
  'problem-detail': 'One problem.',
  'prompt-wizard': 'Questions that build a prompt.',
  'query-editor': "CAO's own query editor.",
  'storage-info': 'What the browser stores.',
  'workflow-route-page': 'The pages of one workflow.',
  'workflow-value-report': "A report of a workflow's value.",
  'workflow-value-snapshot': "A workflow's latest value.",
});

const station = oneOf({
  campaigns: 'Campaigns.',
  repositories: 'Repositories.',
  issues: 'Issues.',
  'value-gains': 'Gains in value.',
});

const pluralText = mapping({
  singular: required(text, 'The label for one.'),
  plural: required(text, 'The label for any other number.'),
});

export const countUp = oneOf({ number: 'Counts up to a whole value.' });

export const elementConfig = mapping({
  body: optional(text, 'The part that a route or section element shows.'),
  stations: optional(listOf(station), 'The stations of factory-floor.'),
  labels: optional(z.record(z.string(), pluralText), 'The wording of factory-floor, by identifier.'),
  animate: optional(countUp, 'How factory-floor brings its numbers in.'),
  sources: optional(z.record(z.string(), text), 'The source for each role of a factory element.'),
  'browser-first-load': optional(flag, 'Whether factory-header shows the first load.'),
  'data-status': optional(flag, 'Whether factory-header shows the state of the data.'),
  'label-field': optional(text, "The field that holds a link button's text."),
  'label-badge-field': optional(text, "The field that holds a link button's badge."),
  'link-field': optional(text, "The field that holds a link button's link."),
  'icon-field': optional(text, "The field that names a link button's icon."),
  'fallback-icon': optional(text, 'The icon of a link button that names none.'),
  'indicator-field': optional(text, 'The field that turns an indicator on.'),
  'indicator-label-field': optional(text, 'The field that names that indicator.'),
  'empty-message': optional(text, 'What to say when there is no row.'),
  'measure-source': optional(
    exactlyOneOf({
      'operational-value': 'Operational values.',
      'operational-grader': 'Operational graders.',
    }),
    'What measure-history shows.',
  ),
  'content-field': optional(text, 'The field that holds the Markdown.'),
  'path-field': optional(text, 'The field that holds the path of the Markdown file.'),
  'base-link-field': optional(text, 'The link field that relative links start from.'),
  actions: optional(z.record(z.string(), identifier), 'The cli-action for each operation of the element.'),
  wizard: optional(z.looseObject({}), 'The questions of prompt-wizard.'),
});

export const titleLink = mapping({
  'href-field': required(text, 'The link field that the title opens.'),
  'identifier-field': required(text, 'The field shown as the text of the link.'),
});
