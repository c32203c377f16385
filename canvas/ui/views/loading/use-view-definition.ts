import { inputsOf } from '../../../../engine/query.js';
import type { AuthoredQuery, Dashboard, View } from '../../../../validators/schema/document.js';
import { useStable } from './use-stable.js';

/** Gives the same dashboard and view until an edit bears on this view, so that editing one costs the others nothing. */
export function useViewDefinition(dashboard: Dashboard, view: View): { dashboard: Dashboard; view: View } {
  const pages = dashboard.pages.map(({ views, ...page }) => page);
  return useStable(
    { dashboard, view },
    { ...dashboard, pages, queries: queriesReadBy(view, dashboard), view },
  );
}

export function queriesReadBy(view: View, { queries = [] }: Dashboard): AuthoredQuery[] {
  const groups = view['filter-bar']?.filters.flatMap((control) => control.groups) ?? [];
  const names = new Set([view.data, ...groups].map(({ source }) => source));
  // A query reads only earlier ones, so one pass from the last finds them all.
  for (const query of queries.toReversed()) {
    if (names.has(query.name)) inputsOf(query).forEach((input) => names.add(input));
  }
  return queries.filter(({ name }) => names.has(name));
}
