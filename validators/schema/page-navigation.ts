/** How a page of a full dashboard is reached, and the form that steers its queries. */
import * as z from 'zod';
import {
  anyText,
  exactlyOneOf,
  icon,
  identifier,
  listOf,
  mapping,
  optional,
  required,
  scalar,
  text,
  visibleText,
  wholeNumber,
} from './building-blocks.js';

const tab = mapping({
  id: required(identifier, 'Names the tab.'),
  label: required(text, 'The text of the tab.'),
  icon: required(icon, 'The icon of the tab.'),
  page: required(identifier, 'The page that it opens.'),
});

const breadcrumb = mapping({
  page: required(identifier, 'The page that it opens.'),
  parameters: optional(listOf(identifier, 8), 'The parameters of the address that it keeps.'),
});

export const route = mapping({
  'hash-query-parameter': optional(
    identifier,
    "The parameter of the address that holds the page's route value.",
  ),
  'navigation-page': optional(identifier, 'The parent page.'),
  tabs: optional(listOf(tab, 8), 'Tabs that lead to sibling pages.'),
  tab: optional(text, 'The id of the tab for this page.'),
  'tabs-class-name': optional(identifier, 'A CSS class for the tabs.'),
  breadcrumbs: optional(listOf(breadcrumb, 8), 'The trail that leads to this page.'),
  'title-format': optional(
    exactlyOneOf({ 'title-case': 'Each word capitalised.' }),
    'How the route value becomes the title.',
  ),
  'availability-view': optional(identifier, 'The view that decides whether the route exists.'),
  'availability-message': optional(visibleText, 'What to say when it does not.'),
  'partial-message': optional(visibleText, 'What to say when its data is partial.'),
});

const option = mapping({
  value: required(scalar, 'The value of the option.'),
  label: required(text, 'The text of the option.'),
});

const formField = mapping({
  id: required(identifier, 'The query parameter that the field supplies.'),
  label: required(text, 'The text beside the control.'),
  description: optional(anyText, 'Help under the control.'),
  control: required(
    exactlyOneOf({
      slider: 'A number in a range.',
      checkbox: 'True or false.',
      radio: 'One of a few options.',
      text: 'Free text.',
    }),
    'The kind of control.',
  ),
  default: required(scalar, 'The value at first.'),
  min: optional(z.number(), 'The least value of a slider.'),
  max: optional(z.number(), 'The greatest value of a slider.'),
  step: optional(z.number(), 'The step of a slider.'),
  options: optional(z.array(option).min(2).max(12), 'The options of a radio control.'),
});

const formUpdate = mapping({
  strategy: required(
    exactlyOneOf({ debounce: 'After a pause.', throttle: 'At intervals.' }),
    'When a change takes effect.',
  ),
  'delay-ms': required(wholeNumber(50, 2000), 'The pause or interval, in milliseconds.'),
});

export const form = mapping({
  title: optional(anyText, 'The heading of the form.'),
  description: optional(anyText, 'A line under the heading.'),
  update: optional(formUpdate, 'How soon queries follow the form.'),
  fields: required(listOf(formField), 'The controls.'),
});
