import { codes } from '../../schema/error-codes.js';
import type { WrittenPage } from '../../schema/written.js';
import { annotationKeys, checkAnnotations, codePointsIn } from '../annotations.js';
import type { DashboardContext } from '../context.js';
import { contentOf, ownViewsOf, viewsOf } from '../page-views.js';
import type { Part, Place } from '../part.js';
import type { Report } from '../report.js';
import { checkUnitReferences, checkView } from '../views/view.js';
import * as say from '../wording/dashboard.js';
import { blankText, onlyFor } from '../wording/general.js';
import { checkBuiltInPage } from './built-in.js';
import { checkForm } from './form.js';
import { checkLayout } from './layout.js';
import { checkParametersSupplied } from './parameters.js';
import { checkRoute } from './route.js';
import { checkSections } from './sections.js';

const MAX_INTENT = 8000;

const keysOfKind = {
  custom: ['views', 'sections', 'route', 'retain-on-navigation'],
  'built-in': ['page', 'definition'],
} as const;

export function checkPage(page: Part<WrittenPage>, context: DashboardContext): void {
  const { report } = context;
  const kind = page.at('kind');
  for (const owner of ['custom', 'built-in'] as const) {
    for (const key of kind.isOtherThan(owner) ? keysOfKind[owner] : [])
      report.forbid(page.at(key), onlyFor(`a ${owner} page`), codes.key);
  }
  const list = contentOf(page).at('views');
  for (const entry of list.items)
    report.refer(entry, { noun: say.reusableView, names: context.reusableViews });
  const idPlaces: Place[] = list.items.map((entry) => (entry.isMapping ? entry.at('id') : entry));

  if (kind.value === 'built-in') {
    checkBuiltInPage(page, context);
  } else {
    if (kind.value === 'custom') report.require(list, 'a custom page');
    report.requireUnique(idPlaces, 'view id');
    for (const view of ownViewsOf(page)) checkView(view, context);
  }
  for (const view of ownViewsOf(page)) checkUnitReferences(view, context);

  const viewIds =
    list.isInDoubt || idPlaces.some(({ isInDoubt }) => isInDoubt)
      ? undefined
      : new Set(idPlaces.flatMap(({ text }) => text ?? []));
  checkLayout(page.at(kind.value === 'built-in' ? 'page' : 'id').text, list, viewsOf(page, context), report);
  checkSections(contentOf(page).at('sections'), viewIds, context);
  checkRoute(page, viewIds, context);
  checkForm(page, context);
  checkParametersSupplied(page, context);
  checkOwnKeys(page, report);
}

function checkOwnKeys(page: Part<WrittenPage>, report: Report): void {
  for (const place of (['intent', ...annotationKeys] as const).map((key) => page.at(key))) {
    if (place.text?.trim() === '') report.invalid(place, codes.value, blankText(place));
  }
  checkAnnotations(page, report);
  if (codePointsIn(page.at('intent')) > MAX_INTENT)
    report.invalid(page.at('intent'), codes.value, say.intentTooLong(MAX_INTENT));
  const requirement = page.at('requires');
  if (requirement.isWritten && requirement.at('source').isAbsent)
    report.require(requirement.at('capability'), 'a requirement', codes.vocabulary);
}
