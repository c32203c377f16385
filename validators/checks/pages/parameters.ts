import { codes } from '../../schema/error-codes.js';
import type { WrittenPage, WrittenQuery } from '../../schema/written.js';
import type { DashboardContext } from '../context.js';
import { declaredIn } from '../declarations.js';
import { sourcesOf, viewsOf } from '../page-views.js';
import type { Part, Place } from '../part.js';
import { inputsOf } from '../queries/query.js';
import * as say from '../wording/dashboard.js';

/** A view cannot run unless its page's form supplies every parameter that its queries use. */
export function checkParametersSupplied(page: Part<WrittenPage>, context: DashboardContext): void {
  const supplied = declaredIn(page.at('form').at('fields'), 'id');
  if (!supplied) return;
  for (const use of queriesBehind(page, context).flatMap(parameterUsesIn)) {
    if (use.text === undefined || supplied.has(use.text)) continue;
    context.report.invalid(use, codes.reference, say.parameterNotSupplied(use.text, page.at('id').text));
  }
}

function queriesBehind(page: Part<WrittenPage>, context: DashboardContext): Part<WrittenQuery>[] {
  const named = (places: Place[]): Part<WrittenQuery>[] =>
    places.flatMap(({ text = '' }) => context.queries.get(text) ?? []);
  const found = new Set(named(viewsOf(page, context).flatMap(sourcesOf)));
  for (const query of found) for (const input of named(inputsOf(query))) found.add(input);
  return [...found];
}

function parameterUsesIn(query: Part<WrittenQuery>): Place[] {
  if (!query.at('parameters').isWritten) return [];
  const predicates = query.at('filter').at('predicates');
  const operands = (['equals', 'gte', 'lt'] as const).flatMap((key) => predicates.each(key));
  const args = query
    .at('compute')
    .each('args')
    .flatMap(({ items }) => items);
  return [...operands, ...args].map((holder) => holder.child('parameter'));
}
