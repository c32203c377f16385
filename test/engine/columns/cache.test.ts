import { expect, test } from 'vitest';
import { Cache, MOST_PASSING } from '../../../engine/columns/cache.js';

const kilobytes = (count) => new Uint8Array(count * 1000);

test('what entries share is counted once, and held until the last of them goes', () => {
  const cache = new Cache(150_000);
  const shared = kilobytes(100);
  cache.set('a', { shared, own: kilobytes(40) });
  cache.set('b', { shared, own: kilobytes(40) });
  expect(Math.floor(cache.bytes / 1000)).toBe(180);
  cache.trim();
  expect([cache.get('a'), cache.holds(shared), Math.floor(cache.bytes / 1000)]).toEqual([
    undefined,
    true,
    140,
  ]);
});

test('the least recently used entry goes first', () => {
  const cache = new Cache(250_000);
  for (const key of 'abc') cache.set(key, kilobytes(100));
  cache.get('a');
  cache.trim();
  expect([...'abc'].filter((key) => cache.get(key))).toEqual(['a', 'c']);
});

test('what was read from disk outlasts what derives from it, but not for ever', () => {
  const cache = new Cache(250_000);
  const stored = cache.set('stored', kilobytes(100));
  const later = cache.set('later', kilobytes(1));
  const isHeldAfter = (key) => {
    cache.get('later');
    cache.set(key, kilobytes(100), [later]);
    cache.trim();
    return cache.holds(stored);
  };
  expect([...'abcd'].map(isHeldAfter)).toEqual([true, true, true, false]);
});

test('only the latest passing values are kept, and what derives from the others goes with them', () => {
  const cache = new Cache();
  cache.set('stored', kilobytes(1));
  const edit = (count) => {
    const result = cache.set(`result ${count}`, kilobytes(1));
    cache.markPassing(result);
    cache.set(`ranks ${count}`, kilobytes(1), [result]);
    cache.trim();
  };
  for (let count = 0; count < MOST_PASSING + 2; count++) edit(count);
  const keys = ['stored', 'result 0', 'ranks 0', 'result 1', 'result 2', 'ranks 2'];
  expect(keys.filter((key) => cache.get(key))).toEqual(['stored', 'result 2', 'ranks 2']);
});
