import { expect, test } from 'vitest';
import { Cache } from '../../../engine/columns/cache.js';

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
