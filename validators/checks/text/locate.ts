import { isCollection, isMap, isScalar, isSeq, type ParsedNode } from 'yaml';
import type { Path } from '../part.js';
import type { Finding, FindingKind } from '../report.js';
import type { Span } from './parse-text.js';

interface Entry {
  readonly key?: ParsedNode;
  readonly value: ParsedNode | null;
}

const keyKinds: readonly FindingKind[] = ['unknown-key', 'repeated-key', 'misplaced'];

/** The text to underline: the key or value at fault, or what should hold something that is missing. */
export function locate(root: ParsedNode, text: string, { place, kind }: Finding): Span {
  const { key, value } = deepestEntry(root, place.path);
  const isAboutValue = place.isWritten && !keyKinds.includes(kind);
  if (value && isAboutValue && isUnderlinable(value, text)) return spanOf(value);
  if (key) return spanOf(key);
  return headOf(value ?? root, text);
}

/** What stands for the whole document, or for a list item: its first line that says anything. */
function headOf(node: ParsedNode, text: string): Span {
  const [start, end] = spanOf(node);
  if (start === end) return dashBefore(text, start);
  if (isUnderlinable(node, text)) return [start, end];
  const firstKey = isMap(node) ? node.items[0]?.key : undefined;
  return firstLineOf(text, [firstKey?.range[0] ?? start, end]);
}

/** Cuts a span at the end of its first line, and keeps it at least a character long where the line allows. */
export function firstLineOf(text: string, [start, end]: Span): Span {
  const [line = ''] = text.slice(start, Math.max(end, start + 1)).split(/[\r\n]/, 1);
  const from = Math.min(start, text.length);
  return [from, from + (line.trimEnd() || line).length];
}

function dashBefore(text: string, offset: number): Span {
  const dash = Math.max(0, text.lastIndexOf('-', offset));
  return [dash, dash + 1];
}

function deepestEntry(root: ParsedNode, path: Path): Entry {
  let entry: Entry = { value: root };
  for (const step of path) {
    const next = entryAt(entry.value, step);
    if (!next) break;
    entry = next;
  }
  return entry;
}

function entryAt(node: ParsedNode | null, step: string | number): Entry | undefined {
  if (isSeq(node)) {
    return typeof step === 'number' && node.items[step] ? { value: node.items[step] } : undefined;
  }
  // Of a repeated key, the last is the one that counts.
  return isMap(node) ? node.items.findLast(({ key }) => isScalar(key) && key.value === step) : undefined;
}

/** An empty value has nothing to underline, and a block of lines too much. */
function isUnderlinable(node: ParsedNode, text: string): boolean {
  const source = text.slice(...spanOf(node));
  return (
    source !== '' && (isScalar(node) || (isCollection(node) && node.flow === true && !source.includes('\n')))
  );
}

function spanOf({ range }: ParsedNode): Span {
  return [range[0], range[1]];
}
