/** Writes the engine's compute functions and reducers as the manual's page on them. */
import { type ComputeFunction, computeFunctions } from '../../engine/functions/index.js';
import { reducers } from '../../engine/reducers/index.js';
import { code, notice, table } from './markdown.js';

export function functionsPage(): string {
  const blocks = [
    notice('engine/'),
    '# Functions and reducers',
    '## Compute functions',
    'A [`compute`](language.md#queries) entry is `{as, function, args}`, and each argument is `{field: NAME}` or `{value: CONSTANT}`. Calls do not nest, but an entry may read the ones above it.',
    table(
      ['Function', 'Arguments', 'Gives'],
      [...computeFunctions].map(([name, each]) => [code(name), argumentsOf(each), each.description]),
    ),
    '## Reducers',
    'An `aggregate` value is `{field, reducer, as}`, and may have a `filter` of its own.',
    table(
      ['Reducer', 'Gives'],
      [...reducers].map(([name, { description }]) => [code(name), description]),
    ),
  ];
  return `${blocks.join('\n\n')}\n`;
}

function argumentsOf({ parameters, minArgs, maxArgs }: ComputeFunction): string {
  const names = parameters.map((name, place) => (place < minArgs ? name : `${name} (optional)`)).join(', ');
  return maxArgs > parameters.length ? `${names}, … (up to ${maxArgs})` : names;
}
