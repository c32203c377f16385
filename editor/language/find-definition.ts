import { analyse } from './analysis/analyse.js';
import { readSyntax, wordAt } from './analysis/syntax.js';
import { targetAt } from './analysis/targets.js';
import type { Caret, Span } from './text.js';

/** Where the document declares the name at the caret. Tables and their own fields are declared nowhere in it. */
export function findDefinition({ text, offset }: Caret): Span | undefined {
  const syntax = readSyntax(text);
  const word = syntax && wordAt(syntax, offset);
  const target = word && !word.isKey ? targetAt(word.place, analyse(syntax)) : undefined;
  if (!syntax || !target || target.kind === 'table') return undefined;
  if (target.kind === 'field')
    return target.field.namedAt && syntax.entries.get(target.field.namedAt)?.scalar;
  if (target.kind === 'unit') return syntax.entries.get(target.declaration)?.key;
  return syntax.entries.get(target.declaration.child(target.kind === 'query' ? 'name' : 'id'))?.scalar;
}
