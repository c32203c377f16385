import { asCoded, type Column } from '../columns/column.js';
import type { Dictionary } from '../columns/dictionary.js';
import { charge, checkpointEvery, newIntegers, remember } from '../columns/execution.js';
import { compactIfSparse, gatherIntegers } from '../columns/gather.js';
import { type Groups, type Members, membersOf } from '../columns/groups.js';
import { NOT_FOUND, PairIndex } from '../columns/pair-index.js';
import { textOf } from '../values/index.js';

const KEY_BYTES = 48;

/** The distinct key texts of a dictionary, numbered. A code with no text has no key. */
interface KeyTexts {
  readonly byText: Map<string, number>;
  readonly byCode: Int32Array;
  readonly bytes: number;
}

function keyTextsOf(dictionary: Dictionary): KeyTexts {
  return remember([dictionary], 'key texts', () => {
    const { values } = dictionary;
    const bytes = values.length * KEY_BYTES;
    charge(bytes);
    const byText = new Map<string, number>();
    const byCode = newIntegers(values.length);
    for (let code = 0; code < values.length; code++) {
      checkpointEvery(code);
      const text = textOf(values[code]).trim();
      if (text && !byText.has(text)) byText.set(text, byText.size);
      byCode[code] = byText.get(text) ?? NOT_FOUND;
    }
    return { byText, byCode, bytes };
  });
}

/** Each row's key among those of `right`. Text is compared once for each distinct value, never for each row. */
function keysAmong(right: Dictionary, column: Column): Int32Array {
  const coded = asCoded(column);
  const { byText, byCode } = keyTextsOf(right);
  if (coded.dictionary === right) return gatherIntegers(byCode, coded.codes);
  const { dictionary, codes } = compactIfSparse(coded);
  const translation = remember([dictionary, right], 'keys among', () =>
    newIntegers(dictionary.values.length).map((_, code) => {
      checkpointEvery(code);
      return byText.get(textOf(dictionary.values[code]).trim()) ?? NOT_FOUND;
    }),
  );
  return gatherIntegers(translation, codes);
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
      count: keyTextsOf(column.dictionary).byText.size,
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
