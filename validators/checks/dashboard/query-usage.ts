import { codes } from '../../schema/error-codes.js';
import type { WrittenPage, WrittenView } from '../../schema/written.js';
import type { DashboardContext } from '../context.js';
import { contentOf, sourcesOf, viewsOf } from '../page-views.js';
import type { Part, Place } from '../part.js';
import { inputsOf } from '../queries/query.js';
import * as say from '../wording/queries.js';

/**
 * Every query must lead to something shown. Queries read only earlier ones, so it is enough that each has a
 * reader, and only the end of an unused chain is reported.
 */
export function checkQueryUsage(context: DashboardContext): void {
  const { dashboard, sources, report } = context;
  const queries = dashboard.at('queries').items;
  const readers = [...queries.flatMap(inputsOf), ...readersOutsideQueries(context)];
  // A reader whose meaning is in doubt may have been meant for any query.
  if (readers.some((reader) => reader.isInDoubt && !sources.has(reader.name ?? ''))) return;
  const read = new Set(readers.map(({ name }) => name));
  for (const name of queries.map((query) => query.at('name'))) {
    if (name.value !== undefined && !read.has(name.value)) {
      report.invalid(name, codes.unused, say.unused(name.value));
    }
  }
}

function readersOutsideQueries(context: DashboardContext): Place[] {
  const { dashboard } = context;
  const status = dashboard.at('data-status');
  return [
    dashboard.at('pages'),
    ...dashboard.at('pages').items.flatMap((page) => readersOnPage(page, context)),
    ...dashboard
      .at('callouts')
      .each('visible-when')
      .map((condition) => condition.at('source')),
    ...status.pick('freshness-source', 'health-source', 'ingestion-source'),
  ];
}

function readersOnPage(page: Part<WrittenPage>, context: DashboardContext): Place[] {
  const sections = contentOf(page).at('sections');
  return [
    contentOf(page).at('views'),
    ...viewsOf(page, context).flatMap(readersInView),
    ...sections.each('count-source'),
    ...sections.each('count-sources').flatMap(({ items }) => items),
    ...page.at('navigation-indicator').at('any').items,
  ];
}

function readersInView(view: Part<WrittenView>): Place[] {
  const filters = view.at('filter-bar').at('filters');
  const holders = [filters, ...filters.each('groups')];
  return [
    ...holders,
    ...sourcesOf(view),
    view.at('data').at('partial-source'),
    view.at('list').at('drill').at('query'),
  ];
}
