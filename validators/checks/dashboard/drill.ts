import { codes } from '../../schema/error-codes.js';
import type { WrittenDrill, WrittenView } from '../../schema/written.js';
import type { DashboardContext } from '../context.js';
import { viewsOf } from '../page-views.js';
import type { Part, Place } from '../part.js';
import * as say from '../wording/dashboard.js';
import { onlyFor } from '../wording/general.js';
import { page } from '../wording/views.js';

const queryDrillKeys = ['page', 'query', 'title-field', 'arguments'] as const;

/** `checkField` tests that the rows being drilled from have a field. */
export function checkDrill(
  drill: Part<WrittenDrill>,
  checkField: (field: Place) => void,
  context: DashboardContext,
): void {
  const { pages, sources, report } = context;
  if (drill.at('type').value === 'external') {
    report.require(drill.at('field'), 'an external drill');
    for (const key of queryDrillKeys) report.forbid(drill.at(key), onlyFor('a query drill'));
  }
  if (drill.at('type').value !== 'query') return;

  for (const key of queryDrillKeys) report.require(drill.at(key), 'a query drill');
  report.refer(drill.at('page'), { noun: page, names: pages, code: codes.value });
  report.refer(drill.at('query'), { noun: say.declaredQuery, names: sources.queryNames });
  report.requireUnique(drill.at('arguments').each('name'), 'argument', codes.key);
  for (const field of [drill.at('title-field'), ...drill.at('arguments').each('field')]) checkField(field);

  const target = pages?.get(drill.at('page').value ?? '');
  if (!target || drill.at('query').value === undefined) return;
  if (!viewsOf(target, context).some((view) => mayReceive(view, drill))) {
    report.invalid(drill, codes.reference, say.unboundDrill);
  }
}

function mayReceive(view: Part<WrittenView>, drill: Part<WrittenDrill>): boolean {
  const data = view.at('data');
  const read = [data.at('source'), ...data.at('sources').items];
  const bound = new Set(
    data
      .at('arguments')
      .each('name')
      .map(({ text }) => text),
  );
  return (
    read.some((source) => source.isInDoubt || source.text === drill.at('query').text) &&
    (data.at('arguments').isInDoubt ||
      drill
        .at('arguments')
        .each('name')
        .every(({ value }) => value === undefined || bound.has(value)))
  );
}
