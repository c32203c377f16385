/** Where the entries of mappings and lists lie in the text. */
import { isCollection, isMap, isScalar, isSeq, type Pair, type ParsedNode } from 'yaml';

/** A key with its value, or an item of a list. It ends with its last character, before any comment. */
export interface Entry {
  readonly step: unknown;
  readonly key?: ParsedNode;
  readonly value?: ParsedNode;
  readonly start: number;
  readonly end: number;
}

/** Every fix of a text walks the same long lists. */
const knownEntries = new WeakMap<ParsedNode, readonly Entry[]>();

export function entriesOf(node: ParsedNode | undefined, text: string): readonly Entry[] {
  if (!node) return [];
  if (!knownEntries.has(node)) knownEntries.set(node, findEntries(node, text));
  return knownEntries.get(node)!;
}

export function isFlow(node: ParsedNode): boolean {
  return isCollection(node) && node.flow === true;
}

function findEntries(node: ParsedNode, text: string): Entry[] {
  if (isMap(node)) return node.items.map((pair) => entryOf(pair, text));
  const items = isSeq(node) ? node.items : [];
  return items.map((value, step) => ({ step, value, start: value.range[0], end: endOf(value, text) }));
}

function entryOf({ key, value }: Pair<ParsedNode, ParsedNode | null>, text: string): Entry {
  const written = value && value.range[0] < value.range[1] ? value : undefined;
  const colon = /^[ \t]*:/.exec(text.slice(key.range[1]))?.[0] ?? '';
  const end = written ? endOf(written, text) : key.range[1] + colon.length;
  return { step: isScalar(key) ? key.value : undefined, key, value: written, start: key.range[0], end };
}

/** The parser's range for a block runs on over the blank lines and comments that follow it. */
function endOf(node: ParsedNode, text: string): number {
  if (isMap(node) && !node.flow) return entryOf(node.items.at(-1)!, text).end;
  if (isSeq(node) && !node.flow) return endOf(node.items.at(-1)!, text);
  return node.range[0] + text.slice(node.range[0], node.range[1]).trimEnd().length;
}
