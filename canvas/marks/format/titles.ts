import type { FieldDefinition } from '../../../validators/schema/document.js';

/** The title of a page, section or view: its own, or else its id in capitalised words. */
export function titleOf({ id, title }: { id: string; title?: string }): string {
  return title?.trim() ? title : capitaliseWords(id);
}

export function fieldTitle({ field, title }: Pick<FieldDefinition, 'field' | 'title'>): string {
  return titleOf({ id: field, title });
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function capitaliseWords(name: string): string {
  return name
    .split('-')
    .map((word) => (word === 'aic' ? 'AIC' : capitalise(word)))
    .join(' ');
}
