/** Commands that a full dashboard offers, and the buttons and links that lead away from a view. */
import * as z from 'zod';
import {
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
  scalar,
  text,
} from './building-blocks.js';
import { coded, codes } from './error-codes.js';

export const actionLevel = exactlyOneOf({
  explore: 'Only reads.',
  propose: 'Suggests a change for review.',
  operate: 'Makes a change.',
});

const button = {
  label: optional(text, 'The text of the button.'),
  icon: optional(icon, 'The icon of the button.'),
  level: optional(actionLevel, 'How far the action may go.'),
  verb: optional(anyText, 'A word for what the action does.'),
};

const longOption = coded(
  text.regex(/^--[a-z0-9]+(?:-[a-z0-9]+)*$/, 'a long option, such as "--dry-run"'),
  codes.value,
);

const commandSwitch = mapping({
  id: required(identifier, 'Names the switch within its action.'),
  label: required(text, 'The text beside the checkbox.'),
  description: optional(anyText, 'What the switch does.'),
  type: required(oneOf({ boolean: 'On or off.' }), 'The kind of control.'),
  flag: required(longOption, 'The option added to the command.'),
  default: optional(flag, 'Whether it starts switched on.'),
});

export const cliAction = mapping({
  id: required(identifier, 'The name by which views refer to the action.'),
  command: required(
    text.max(1000),
    'One line that starts with gh aw, gh cao or gh workflow run. {{field}} inserts a value.',
  ),
  ...button,
  description: optional(anyText, 'What the command does.'),
  placement: optional(
    oneOf({
      toolbar: 'In the toolbar.',
      settings: 'In the settings.',
      view: 'On a view.',
      row: 'On each row.',
    }),
    'Where the button appears.',
  ),
  arguments: optional(listOf(commandSwitch, 10), 'Switches that the user may turn on.'),
  'preview-command': optional(text.max(1000), 'The first words of the command, shown in its place.'),
  'copy-only': optional(flag, 'Offers the command for copying instead of running it.'),
  selector: optional(z.looseObject({}), 'A dialog that asks for the values of the command.'),
});

const condition = mapping({
  field: required(text, 'The field to test.'),
  equals: required(scalar, 'The value that it must have.'),
});

export const rowAction = mapping({
  presentation: required(
    oneOf({
      'copy-prompt': 'Copies a prompt about the row.',
      'cli-action': 'Runs a command on the row.',
      'external-link': "Opens the row's link.",
    }),
    'What the button does.',
  ),
  context: required(listOf(text), 'The fields of the row that the action receives.'),
  intent: optional(text, 'What the prompt or link is for.'),
  action: optional(identifier, 'One of the cli-actions placed on rows.'),
  ...button,
  when: optional(condition, 'Shows the button on matching rows only.'),
});

export const cardAction = mapping({
  action: required(identifier, 'One of the cli-actions placed on rows.'),
  context: required(listOf(identifier), 'The fields of the row that the command receives.'),
  when: optional(
    condition.extend({ field: required(identifier, 'The field to test.') }),
    'Shows the button on matching cards only.',
  ),
});

export const pageArguments = listOf(
  mapping({
    name: required(identifier, "A parameter in the page's address."),
    field: required(identifier, 'The field that it stands for.'),
  }),
);

export const drill = mapping({
  type: required(oneOf({ external: 'Opens a link.', query: 'Opens another page.' }), 'Where a card leads.'),
  field: optional(identifier, 'The link field of an external drill.'),
  page: optional(identifier, 'The page that a query drill opens.'),
  query: optional(identifier, 'The query that a view of that page reads.'),
  'title-field': optional(identifier, 'The field that titles that page.'),
  arguments: optional(pageArguments, 'The values passed to that page.'),
});
