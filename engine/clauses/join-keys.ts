import { asCoded, type Column } from '../columns/column.js';
import type { Dictionary } from '../columns/dictionary.js';
import { charge, checkpointEvery, newIntegers, remember } from '../columns/execution.js';
import { compactIfSparse, gatherIntegers } from '../columns/gather.js';
import { type Groups, type Members, membersOf } from '../columns/groups.js';
import { NOT_FOUND, PairIndex } from '../columns/pair-index.js';
import { textOf } from '../values/index.js';

const KEY_BYTES = 44;

/** The distinct key texts of a dictionary, numbered. A code with no text has no key. */
interface KeyTexts {
  /** Those that `base` lacks. */
  readonly byText: Map<string, number>;
  readonly byCode: Int32Array;
  readonly count: number;
  readonly bytes: number;
  readonly base?: KeyTexts;
}

function keyOfText({ byText, base }: KeyTexts, text: string): number {
  return byText.get(text) ?? (base ? keyOfText(base, text) : NOT_FOUND);
}

/** A dictionary that extends another keeps that one's keys, so a refresh reads only the values that it adds. */
function keyTextsOf(dictionary: Dictionary): KeyTexts {
  return remember([dictionary], 'key texts', () => {
    const { values } = dictionary;
    const base = dictionary.base && keyTextsOf(dictionary.base);
    const inherited = base?.byCode ?? [];
    const bytes =
      (values.length - inherited.length) * KEY_BYTES + values.length * Int32Array.BYTES_PER_ELEMENT;
    charge(bytes);
    const byCode = newIntegers(values.length);
    byCode.set(inherited);
    const texts = { byText: new Map<string, number>(), byCode, count: base?.count ?? 0, bytes, base };
    for (let code = inherited.length; code < values.length; code++) {
      checkpointEvery(code);
      const text = textOf(values[code]).trim();
      byCode[code] = keyOfText(texts, text);
      if (text && byCode[code] === NOT_FOUND) texts.byText.set(text, (byCode[code] = texts.count++));
    }
    return texts;
  });
}

/** The key among those of `right` for each code of `left`. */
function translate(left: Dictionary, right: Dictionary): Int32Array {
  const texts = keyTextsOf(right);
  if (left === right) return texts.byCode;
  return remember([left, right], 'keys among', () => {
    const keys = newIntegers(left.values.length).fill(NOT_FOUND);
    if (left.base ?? right.base) keys.set(translate(left.base ?? left, right.base ?? right));
    for (let code = 0; code < keys.length; code++) {
      checkpointEvery(code);
      if (keys[code] === NOT_FOUND) keys[code] = keyOfText(texts, textOf(left.values[code]).trim());
    }
    return keys;
  });
}

/** Each row's key among those of `right`. Text is compared once for each distinct value, never for each row. */
function keysAmong(right: Dictionary, column: Column): Int32Array {
  const coded = asCoded(column);
  const { dictionary, codes } = coded.dictionary === right ? coded : compactIfSparse(coded);
  return gatherIntegers(translate(dictionary, right), codes);
}

/** The right side of a join, with its rows listed by key. */
export interface KeyIndex extends Members {
  readonly dictionaries: readonly Dictionary[];
  /** One for each part of the key after the first. */
  readonly pairs: readonly PairIndex[];
  /** A row whose key an earlier row has too. */
  readonly repeatedRow: number | undefined;
}

export function indexKeys(columns: readonly Column[]): KeyIndex {
  return remember(columns, 'key index', () => {
    const coded = columns.map((column) => compactIfSparse(asCoded(column)));
    const [first, ...others] = coded.map((column): Groups => ({
      ids: keysAmong(column.dictionary, column),
      count: keyTextsOf(column.dictionary).count,
    }));
    const { ids } = first!;
    let { count } = first!;
    const pairs = others.map((part) => {
      const index = new PairIndex(count, part.count, ids.length);
      index.addAll(ids, part.ids);
      count = index.count;
      return index;
    });
    const members = membersOf({ ids, count });
    const dictionaries = coded.map((column) => column.dictionary);
    return { ...members, dictionaries, pairs, repeatedRow: findRepeatedRow(members, count) };
  });
}

function findRepeatedRow({ starts, rows }: Members, count: number): number | undefined {
  for (let key = 0; key < count; key++)
    if (starts[key + 1]! - starts[key]! > 1) return rows[starts[key]! + 1];
  return undefined;
}

/** The key in `index` of each left row, or `NOT_FOUND`. */
export function findKeys(index: KeyIndex, columns: readonly Column[]): Int32Array {
  const keys = keysAmong(index.dictionaries[0]!, columns[0]!);
  index.pairs.forEach((pairs, part) =>
    pairs.findAll(keys, keysAmong(index.dictionaries[part + 1]!, columns[part + 1]!)),
  );
  return keys;
}
