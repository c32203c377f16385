import { expect, test } from 'vitest';
import { format } from '../../../editor/language/format.js';

test.each([
  [
    'keeps every comment in place',
    '# top\ndashboard:   # beside a key\n     queries:\n     # above\n     -   name:   "a"   # beside\n\n\n         by: [ x,y ]\n# end',
    "# top\ndashboard: # beside a key\n  queries:\n    # above\n    - name: 'a' # beside\n\n      by: [x, y]\n# end\n",
  ],
  ['keeps CRLF', 'a:\r\n     b: {c: 1}\r\n', 'a:\r\n  b: { c: 1 }\r\n'],
])('%s', async (_, text, tidy) => {
  expect(await format(text)).toEqual({ text: tidy });
  expect(await format(tidy)).toEqual({ text: tidy });
});

test('JSON stays JSON', async () => {
  const value = {
    queries: Array.from({ length: 9 }, () => ({
      name: 'it\'s "a" \\ b',
      subject: 'say "a"',
      text: 'word '.repeat(40),
    })),
  };
  const { text } = await format(JSON.stringify(value));
  expect(text.split('\n').length).toBeGreaterThan(9);
  expect(JSON.parse(text)).toEqual(value);
});

test.each(['a: [1', 'a: # note\rb\n  - c'])('leaves %j alone, since it has a syntax error', async (text) => {
  expect(await format(text)).toEqual({ refusal: 'Mend the syntax error first, then format.' });
});
