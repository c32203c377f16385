import { codes } from '../../schema/error-codes.js';
import type { WrittenCard } from '../../schema/written.js';
import type { DashboardContext } from '../context.js';
import { byName } from '../declarations.js';
import type { Part, Place } from '../part.js';
import * as say from '../wording/dashboard.js';
import { checkContextCovers, referToAction } from './action-references.js';
import { checkDrill } from './drill.js';

export function checkCardTemplates(context: DashboardContext): void {
  const { dashboard, report } = context;
  const templates = dashboard.at('card-templates');
  report.requireUnique(templates.each('id'), 'card template id', codes.key);
  for (const template of templates.items) {
    for (const button of template.at('actions').items) {
      checkContextCovers(button.at('context'), referToAction(button.at('action'), 'row', context), report);
    }
    const names = byName(definitionsOf(template), 'field');
    checkDrill(template.at('drill'), (field) => report.refer(field, { noun: say.cardField, names }), context);
  }
}

function definitionsOf(template: Part<WrittenCard>): Place[] {
  const lists = [template.at('labels'), template.at('details'), template.at('timing')];
  return [
    template.at('title'),
    template.at('subtitle'),
    template.at('status'),
    ...lists.flatMap((list): Place[] => list.items),
  ];
}
