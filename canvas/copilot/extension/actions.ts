/** What Copilot's agent can do with an open canvas. No answer holds a row of the data. */
import { z } from 'zod';
import type { Desk } from './desk.js';

export interface Action<Input extends z.ZodObject = z.ZodObject> {
  readonly name: string;
  readonly description: string;
  readonly input: Input;
  run(desk: Desk, input: z.output<Input>): Promise<object>;
}

export const view = z
  .string()
  .min(1)
  .describe('The name of a saved view, such as cost.yaml, or "new" for the unsaved one.');
const shownView = view
  .optional()
  .describe(`${view.description} By default, the one that the user is looking at.`);

const defineAction = <Input extends z.ZodObject>(action: Action<Input>): Action<Input> => action;

export const actions: readonly Action[] = [
  defineAction({
    name: 'set_draft',
    description:
      "Replaces a view's unsaved text and shows it to the user, who can undo that. Returns its problems.",
    input: z.strictObject({
      text: z.string().describe('A whole Dashboard Language view, as YAML.'),
      view: shownView,
    }),
    run: (desk, { text, view }) => desk.setDraft(text, view),
  }),
  defineAction({
    name: 'read_draft',
    description: "Returns a view's text, with the user's unsaved changes, and its problems with their fixes.",
    input: z.strictObject({ view: shownView }),
    run: (desk, { view }) => desk.readDraft(view),
  }),
  defineAction({
    name: 'open_view',
    description: 'Shows a saved view to the user.',
    input: z.strictObject({ view }),
    run: (desk, { view }) => desk.show(view),
  }),
  defineAction({
    name: 'save',
    description:
      'Saves a valid draft as .cao/dashboard/custom-views/<dashboard id>.yaml, as the Save button does.',
    input: z.strictObject({ view: shownView }),
    run: (desk, { view }) => desk.save(view),
  }),
];
