/** What is said of pages, and of the parts that only full dashboards have. */
import { quote, series } from './general.js';

export const reusableView = "one of the dashboard's reusable views";
export const viewOfPage = 'a view of this page';
export const declaredQuery = 'a query of this dashboard';
export const action = "one of the dashboard's cli-actions";
export const cardField = 'a field that this card shows';
export const cardAction = "an action of this list's card template";
export const tab = 'one of the tabs';

export const nestedViews =
  "cannot be inside a view; list them beside it, and group them with the page's sections";
export const supplementalTitle = 'is not allowed on a supplemental table; use "disclosure-label"';
export const secondOpenTable =
  'Only one table of a page may start open. Give this one "disclosure: supplemental".';
export const onlyTableHidden = "A page's only table must start open. Remove its disclosure.";
export const ownParent = 'A page cannot be its own navigation-page.';
export const emptyRoute = 'A route needs hash-query-parameter, navigation-page, tabs or breadcrumbs.';
export const unboundDrill =
  'That page needs a view that reads this query and has every one of these arguments.';
export const titleLinkSource = 'One of the sources must output both fields of the title-link.';
export const titleLinkIdentifier = 'The identifier-field must hold text, not a link.';
export const oneLinkField = 'The context of an external-link must be exactly one link field.';
export const sliderRange = 'A slider needs min below max, a step above 0, and a default between min and max.';
export const defaultNotAnOption = 'The default must be the value of one of the options.';
export const unknownCommand =
  'A command must start with "gh aw", "gh cao" or "gh workflow run", or be "gh agent-task create --from-file -".';
export const shellSyntax = 'A command is one line with balanced quotes, and without any of ! ; & | ` $ < >.';
export const badPlaceholder = 'Braces in a command may only enclose a field, as in {{repository}}.';
export const badDispatch = '"gh workflow run" takes a workflow, and then only --repo, --ref and --raw-field.';
export const notReadOnly =
  'The explore level is only for commands known to change nothing, such as "gh aw status".';
export const previewCommand = 'The preview-command must be the first words of the command.';
export const selectorAction =
  'A selector needs an action that runs, has the operate level, and is placed on a view or the toolbar.';
export const agentTaskOnRows = 'The agent-task command needs "placement: row".';
export const agentTaskIsPrompt =
  'The agent-task command, and only that, goes with "presentation: copy-prompt".';
export const rowCommandNeedsField =
  'The command of a row action must use a field of the row, as in {{repository}}.';

export function essentialViews(count: number, most: number): string {
  return `A page that uses disclosure starts with 1 to ${most} views open, and this has ${count}. Change which are supplemental.`;
}

export function viewOutOfOrder(expected: string): string {
  return `Sections must follow the order of the page's views, so ${quote(expected)} comes next.`;
}

export function viewsWithoutSection(ids: readonly string[]): string {
  return `Every view needs a section. Add ${series(ids.slice(0, 5).map(quote), 'and')} to one.`;
}

export function intentTooLong(most: number): string {
  return `The intent may hold at most ${most.toLocaleString('en')} characters.`;
}

export function unitNeeds(format: string, key: string, value: string | number): string {
  return `A unit with the format ${format} must have "${key}: ${value}".`;
}

export function notAnIdentifier(name: string): string {
  return `The name ${quote(name)} must be lower-case words joined by hyphens.`;
}

export function mustOutput(fields: readonly string[]): string {
  return `This query must also output ${series(fields, 'and')}.`;
}

export function builtInNeeds(page: string, source: string, fields: readonly string[]): string {
  return `The built-in page ${page} needs views of ${source} that show ${series(fields, 'and')}.`;
}

export function wrongPlacement(id: string, placement: string): string {
  return `The action ${quote(id)} needs "placement: ${placement}" to be used here.`;
}

export function contextLacks(fields: readonly string[]): string {
  return `The command also uses ${series(fields.map(quote), 'and')}. Add that to the context.`;
}

export function unusedFormField(id: string): string {
  return `No query has a parameter ${quote(id)}. Declare it under "parameters", or remove this field.`;
}

export function parameterNotSupplied(name: string, page: string | undefined): string {
  const reader = page === undefined ? 'a page' : `the page ${quote(page)}`;
  return `This query is read by ${reader}, which has no form field ${quote(name)}. Write the value here, or in a full dashboard add that field.`;
}

export function formFieldType(id: string, given: string, declared: string): string {
  return `This control gives a ${given}, but a query declares ${quote(id)} as a ${declared}.`;
}
