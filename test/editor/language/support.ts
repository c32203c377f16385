import { complete } from '../../../editor/language/completion/complete.js';
import { applyEdits } from '../../../editor/language/text.js';

/** `|` marks the caret. */
export const caret = (marked) => ({ text: marked.replace('|', ''), offset: marked.indexOf('|') });

export const labels = (marked, kind) =>
  (complete(caret(marked))?.suggestions ?? [])
    .filter((suggestion) => !kind || suggestion.kind === kind)
    .map(({ label }) => label);

/** The text after choosing a suggestion, with its placeholders as they come and `|` at each empty stop. */
export function accept(marked, label, common) {
  const at = caret(marked);
  const { suggestions, span, otherEdits } = complete({ ...at, common });
  const text = suggestions
    .find((suggestion) => suggestion.label === label)
    .snippet.replace(
      /\\(.)|\$\{\d+:(.*?)\}|\$\d+/g,
      (_, escaped, placeholder) => escaped ?? placeholder ?? '|',
    );
  return applyEdits(at.text, [{ span, text }, ...otherEdits]);
}

const indent = (text, width) => text.replace(/^/gm, ' '.repeat(width));

export const costs = `\
- name: costs
  subject: Credits by repository.
  from: runs
  aggregate:
    by: [repository]
    values: [{ field: aic-total, reducer: sum, as: spend }]
  limit: 20`;

const table = `\
- id: rows
  mark: table
  data: { source: costs, limit: 20 }
  encoding: { columns: [{ field: repository }] }`;

/** A document around lists of queries and views, which are written from the margin. */
export const documentWith = ({ queries = costs, views = table, more = '' }) => `\
language-version: '0.1.0'
dashboard:
  id: costs
  title: Costs
  queries:
${indent(queries, 4)}
  pages:
    - id: query-preview
      kind: custom
      views:
${indent(views, 8)}
${more && indent(more, 2)}`;

/** A query over runs, after `costs`, with more clauses. */
export const inQuery = (clauses) =>
  documentWith({ queries: `${costs}\n- name: next\n  subject: More.\n  from: runs\n${indent(clauses, 2)}` });

/** A view of `costs`, with more keys. */
export const inView = (keys, more) => documentWith({ views: `- id: shown\n${indent(keys, 2)}`, more });

export const ofCosts = 'data: { source: costs, limit: 20 }';
