import * as z from 'zod';

export type Path = readonly (string | number)[];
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

/**
 * The definition that governs the place `path` within `value`. Of a union it is the alternative for the
 * kind of value written there, or else the union itself.
 */
export function definitionAt(root: z.ZodType, value: unknown, path: Path): z.ZodType {
  let definition = narrow(root, value);
  for (const key of path) {
    value = (value as Record<string | number, unknown> | undefined)?.[key];
    definition = narrow(childOf(definition, key), value);
  }
  return definition;
}

function childOf(definition: z.ZodType, key: string | number): z.ZodType {
  if (definition instanceof z.ZodArray) return definition.element as z.ZodType;
  if (definition instanceof z.ZodRecord) return definition.valueType as z.ZodType;
  const isKey = definition instanceof z.ZodObject && Object.hasOwn(definition.shape, key);
  return isKey ? (definition.shape[key] as z.ZodType) : z.unknown();
}

function narrow(definition: z.ZodType, value: unknown): z.ZodType {
  if (definition instanceof z.ZodOptional || definition instanceof z.ZodLazy) {
    return narrow(definition.unwrap() as z.ZodType, value);
  }
  if (!(definition instanceof z.ZodUnion)) return definition;
  const alternatives = definition.options as z.ZodType[];
  return alternatives.find((alternative) => kindsOf(alternative).includes(kindOf(value))) ?? definition;
}
