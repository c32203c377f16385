/** Lists, and the templates of the cards in them. */
import * as z from 'zod';
import { cardAction, drill } from './actions.js';
import {
  anyText,
  exactlyOneOf,
  icon,
  identifier,
  listOf,
  mapping,
  oneOf,
  optional,
  required,
  text,
} from './building-blocks.js';
import { fieldDefinition } from './field-definition.js';

const cardField = fieldDefinition
  .extend({ field: required(identifier, 'A field of the rows that the card shows.') })
  .meta({ id: 'card-field' });

const cardStatus = mapping({
  field: required(identifier, 'The field that holds the status.'),
  'fallback-field': optional(identifier, 'The field to use while that one is blank.'),
  title: optional(anyText, 'A name for the status.'),
});

export const cardTemplate = mapping({
  id: required(identifier, 'The name by which lists refer to the template.'),
  icon: required(icon, 'The icon of each card.'),
  'icon-field': optional(identifier, "A field that names each card's own icon."),
  status: optional(cardStatus, 'Replaces the icon by one for the status.'),
  title: required(cardField, 'The heading of each card.'),
  subtitle: optional(cardField, 'The line under the heading.'),
  labels: required(z.array(cardField), 'Fields shown as pills. The list may be empty.'),
  details: required(listOf(cardField), 'Fields shown in the body of each card.'),
  'detail-labels': optional(
    exactlyOneOf({ hidden: 'Values alone. The default.', visible: 'Each value with its title.' }),
    'Whether details are labelled.',
  ),
  timing: optional(
    listOf(cardField.extend({ icon: required(icon, 'The icon beside the value.') })),
    'Times and durations shown beside each card.',
  ),
  actions: optional(listOf(cardAction), 'Buttons on each card. Not in a preview.'),
  drill: optional(drill, 'Where each card leads. Not in a preview.'),
});

const viewAll = mapping({
  page: required(identifier, 'The page that shows everything.'),
  label: optional(text, 'The text of the link, "View all" by default.'),
});

const selection = mapping({
  key: required(listOf(identifier), 'The fields that identify a card.'),
  commands: required(listOf(identifier), "The card's actions that may run on many cards."),
});

export const list = mapping({
  style: required(
    oneOf({
      cards: 'The first column is the title, and the rest are labelled details.',
      issues: 'As cards, with label columns drawn as pills.',
      'entity-cards': 'Each row drawn by a card template.',
    }),
    'How each row looks.',
  ),
  icon: required(icon, 'The icon beside each row.'),
  layout: optional(
    oneOf({ rows: 'One under another. The default.', grid: 'Side by side.' }),
    'How the rows are arranged.',
  ),
  card: optional(text, 'The card template of an entity-cards list.'),
  appearance: optional(
    oneOf({ grouped: 'Cards joined in one box.', marketplace: 'Cards as in a shop.' }),
    'The look of an entity-cards list.',
  ),
  action: optional(identifier, 'The main one of the cli-actions placed on views. Not in a preview.'),
  actions: optional(listOf(identifier), 'Further cli-actions placed on views. Not in a preview.'),
  'action-context': optional(listOf(text), 'The fields that the main action receives. Not in a preview.'),
  drill: optional(drill, "Where each card leads, in place of its template's drill. Not in a preview."),
  'view-all': optional(viewAll, 'A link under the list. Not in a preview.'),
  selection: optional(selection, 'Lets the user act on many cards of a lazy list. Not in a preview.'),
});
