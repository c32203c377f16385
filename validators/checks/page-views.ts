import type { WrittenPage, WrittenView } from '../schema/written.js';
import type { DashboardContext } from './context.js';
import { Part, type Place } from './part.js';

/** What holds a page's views and sections: a built-in page's definition, or the page itself. */
export function contentOf(page: Part<WrittenPage>): Part<Pick<WrittenPage, 'views' | 'sections'>> {
  const holder: Place = page.at('kind').text === 'built-in' ? page.at('definition') : page;
  return holder as Part<Pick<WrittenPage, 'views' | 'sections'>>;
}

/** The views that a page writes out itself. */
export function ownViewsOf(page: Part<WrittenPage>): Part<WrittenView>[] {
  const entries: Place[] = contentOf(page).at('views').items;
  return entries.filter(({ isMapping }) => isMapping) as Part<WrittenView>[];
}

/** The views of a page in order, with reusable ones in place of their ids. One that cannot be found is in doubt. */
export function viewsOf(page: Part<WrittenPage>, { reusableViews }: DashboardContext): Part<WrittenView>[] {
  const entries: Place[] = contentOf(page).at('views').items;
  return entries.map((entry) =>
    entry.isMapping ? (entry as Part<WrittenView>) : (reusableViews?.get(entry.name ?? '') ?? unknownView()),
  );
}

function unknownView(): Part<WrittenView> {
  return Object.assign(new Part<WrittenView>(undefined), { isBroken: true });
}

/** The places where a view names the sources of its rows and of its filter options. */
export function sourcesOf(view: Part<WrittenView>): Place[] {
  const groups = view.at('filter-bar').at('filters').each('groups');
  return [
    view.at('data').at('source'),
    ...view.at('data').at('sources').items,
    ...groups.flatMap((group) => group.each('source')),
  ];
}
