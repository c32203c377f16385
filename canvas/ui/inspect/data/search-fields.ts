import { catalog, type SourceDefinition, type SourceField } from '../../../../validators/catalog/index.js';

export interface Match {
  source: SourceDefinition;
  fields: SourceField[];
}

/**
 * The fields in whose name, meaning, usual values or source's name each word of `search` occurs. Within a source,
 * and among sources, those whose own name holds a word come first.
 */
export function searchFields(search: string): Match[] {
  const words = search.toLowerCase().match(/\S+/g) ?? [];
  const rankOf = ({ name }: SourceField): number =>
    Number(!words.some((word) => name.toLowerCase().includes(word)));
  return [...catalog.values()]
    .filter(({ unavailable }) => !unavailable)
    .map((source) => {
      const fields = [...source.fields.values()].filter(({ name, meaning, values = [] }) => {
        const text = [source.name, name, meaning, ...values].join(' ').toLowerCase();
        return words.every((word) => text.includes(word));
      });
      return { source, fields: fields.sort((a, b) => rankOf(a) - rankOf(b)) };
    })
    .filter(({ fields }) => fields.length > 0)
    .sort((a, b) => rankOf(a.fields[0]!) - rankOf(b.fields[0]!));
}
