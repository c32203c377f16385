import { expect, it } from 'vitest';
import { parseDocument } from 'yaml';
import { append, insertBefore, remove, rename, set } from '../../../../validators/checks/fixes/remedy.js';
import { splicesFor } from '../../../../validators/checks/fixes/splices.js';
import { styleOf } from '../../../../validators/checks/fixes/style.js';
import { Place } from '../../../../validators/checks/part.js';

function edit(text, changesAt) {
  const document = parseDocument(text);
  const root = new Place(document.toJS());
  const changes = [changesAt((...path) => root.descend(path))].flat(2);
  const source = { root: document.contents, text, style: styleOf(document.contents, text) };
  return splicesFor(changes, source).reduceRight(
    (edited, { start, end, newText }) => edited.slice(0, start) + newText + edited.slice(end),
    text,
  );
}

it.each([
  ['keeps quotes', "a: 'x' # c\n", (at) => set(at('a'), "it's"), "a: 'it''s' # c\n"],
  ['quotes what would not be text', 'a: x\n', (at) => set(at('a'), '1.0'), 'a: "1.0"\n'],
  ['fills an empty value', 'a: # c\nb: 1\n', (at) => set(at('a'), 2), 'a: 2 # c\nb: 1\n'],
  ['renames a key', '{"a": 1}', (at) => rename(at('a'), 'b'), '{"b": 1}'],
  [
    'adds after a comment, not after the next',
    'a:\n  b: 1 # c\n# d\ne: 1',
    (at) => set(at('a', 'f'), 2),
    'a:\n  b: 1 # c\n  f: 2\n# d\ne: 1',
  ],
  ['adds after a block scalar', 'a: |\n  x\n\n', (at) => set(at('b'), 2), 'a: |\n  x\nb: 2\n\n'],
  [
    'adds a clause where it runs',
    'from: a\n# c\nlimit: 1\n',
    (at) => set(at('filter', 'x'), 2),
    'from: a\nfilter:\n  x: 2\n# c\nlimit: 1\n',
  ],
  [
    'uses brackets where the author does',
    'a: [x]\n',
    (at) => set(at('b'), [{ c: 1 }]),
    'a: [x]\nb: [{ c: 1 }]\n',
  ],
  ['fills empty brackets', 'a: []\n', (at) => append(at('a'), 'x', 'y'), 'a: [x, y]\n'],
  ['keeps a trailing comma', 'a: [\n  x,\n]\n', (at) => append(at('a'), 'y'), 'a: [\n  x,\n  y,\n]\n'],
  [
    'adds a first item',
    'a:\n- x\n',
    (at) => insertBefore(at('a', 0), { b: 1, c: 2 }),
    'a:\n- b: 1\n  c: 2\n- x\n',
  ],
  ['indents JSON', '{\n  "a": 1\n}', (at) => set(at('b'), [2]), '{\n  "a": 1,\n  "b": [\n    2\n  ]\n}'],
  ['removes a whole line', 'a: 1\r\nb: 2\r\nc: 3\r\n', (at) => remove(at('b')), 'a: 1\r\nc: 3\r\n'],
  ['removes the first keys', '{ a: 1, b: 2, c: 3 }', (at) => [remove(at('a')), remove(at('b'))], '{ c: 3 }'],
  ['removes a key and keeps its comment', 'a: 1\nb: 2 # c\n', (at) => remove(at('b')), 'a: 1\n# c\n'],
])('%s', (_, text, changes, expected) => {
  expect(edit(text, changes)).toBe(expected);
});
