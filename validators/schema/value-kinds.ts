import * as z from 'zod';

export type ValueKind = 'text' | 'number' | 'boolean' | 'null' | 'list' | 'mapping';

export function kindOf(value: unknown): ValueKind {
  if (value == null) return 'null';
  if (typeof value === 'string') return 'text';
  if (typeof value === 'number') return 'number';
  if (typeof value === 'boolean') return 'boolean';
  return Array.isArray(value) ? 'list' : 'mapping';
}

/** The kinds of value that a definition takes. */
export function kindsOf(definition: z.ZodType): ValueKind[] {
  if (definition instanceof z.ZodUnion) return (definition.options as z.ZodType[]).flatMap(kindsOf);
  if (definition instanceof z.ZodString || definition instanceof z.ZodEnum) return ['text'];
  if (definition instanceof z.ZodNumber) return ['number'];
  if (definition instanceof z.ZodBoolean || definition instanceof z.ZodLiteral) return ['boolean'];
  if (definition instanceof z.ZodNull) return ['null'];
  return [definition instanceof z.ZodArray ? 'list' : 'mapping'];
}

/** What a definition asks of this value: of a union, the alternative for its kind, or else the union itself. */
export function definitionFor(definition: z.ZodType, value: unknown): z.ZodType {
  if (definition instanceof z.ZodOptional || definition instanceof z.ZodLazy) {
    return definitionFor(definition.unwrap() as z.ZodType, value);
  }
  if (!(definition instanceof z.ZodUnion)) return definition;
  const alternatives = definition.options as z.ZodType[];
  return alternatives.find((alternative) => kindsOf(alternative).includes(kindOf(value))) ?? definition;
}
