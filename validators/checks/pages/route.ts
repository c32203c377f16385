import { codes } from '../../schema/error-codes.js';
import type { WrittenPage } from '../../schema/written.js';
import type { DashboardContext } from '../context.js';
import { declaredIn } from '../declarations.js';
import type { Part } from '../part.js';
import type { Names } from '../report.js';
import * as say from '../wording/dashboard.js';
import { page as pageNoun } from '../wording/views.js';

export function checkRoute(
  page: Part<WrittenPage>,
  viewIds: Names | undefined,
  { pages, report }: DashboardContext,
): void {
  const route = page.at('route');
  if (!route.isWritten) return;
  const [parent, tabs, breadcrumbs] = [
    route.at('navigation-page'),
    route.at('tabs'),
    route.at('breadcrumbs'),
  ];
  if ([route.at('hash-query-parameter'), parent, tabs, breadcrumbs].every(({ isAbsent }) => isAbsent)) {
    report.invalid(route, codes.value, say.emptyRoute);
  }
  if (parent.isWritten && parent.text === page.at('id').text) {
    report.invalid(parent, codes.value, say.ownParent);
  }
  for (const id of [parent, ...tabs.each('page'), ...breadcrumbs.each('page')]) {
    report.refer(id, { noun: pageNoun, names: pages, code: codes.value });
  }

  report.requireUnique(tabs.each('id'), 'tab id', codes.key);
  report.refer(route.at('tab'), { noun: say.tab, names: declaredIn(tabs, 'id'), code: codes.value });
  report.requireUnique(breadcrumbs.each('page'), 'page', codes.key);
  for (const parameters of breadcrumbs.each('parameters')) {
    report.requireUnique(parameters.items, 'parameter');
  }

  const view = route.at('availability-view');
  if (view.isWritten) report.require(parent, 'a route with an availability-view');
  report.refer(view, { noun: say.viewOfPage, names: viewIds, code: codes.value });
}
