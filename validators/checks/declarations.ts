import type { Place } from './part.js';

/** The items of a list by the name that each declares. The first with a name has it. */
export function byName<Item extends Place>(items: readonly Item[], key: string): Map<string, Item> {
  const named = new Map<string, Item>();
  for (const item of items) {
    const name = item.child(key).text;
    if (name !== undefined && !named.has(name)) named.set(name, item);
  }
  return named;
}

/** As `byName`, but undefined while a mistake hides a name, since a reference to it would look wrong. */
export function declaredIn<Item extends Place>(
  list: Pick<Place, 'isInDoubt'> & { readonly items: readonly Item[] },
  key: string,
): Map<string, Item> | undefined {
  const hidesName = list.isInDoubt || list.items.some((item) => item.isMapping && !item.child(key).text);
  return hidesName ? undefined : byName(list.items, key);
}
