import { expect, test } from 'vitest';
import { findDefinition } from '../../../editor/language/find-definition.js';
import { caret, inQuery, inView, ofCosts } from './support.js';

/** The text with the definition in angle brackets. */
function found(marked) {
  const at = caret(marked);
  const span = findDefinition(at);
  return span && `${at.text.slice(0, span[0])}<${at.text.slice(...span)}>${at.text.slice(span[1])}`;
}

const declared = 'units: { credits: { name: Credits } }\ncard-templates: [{ id: tile }]';

test.each([
  ['mark: table\ndata: { source: cos|ts }', 'name: <costs>'],
  [`mark: metric\n${ofCosts}\nencoding: { value: { field: |spend } }`, 'as: <spend>'],
  ['mark: metric\nencoding: { value: { unit: credits| } }', '{ <credits>: {'],
  ['mark: list\nlist: { card: ti|le }', 'id: <tile>'],
  [
    'mark: chart\ndata: { order-by: [{ field: to|p }] }\nencoding: { y: { field: spend, aggregate: max, as: top } }',
    'as: <top>',
  ],
])('leads from %j to %j', (keys, definition) => {
  expect(found(inView(keys, declared))).toContain(definition);
});

test('a table and its fields are defined nowhere in the document', () => {
  expect(found(inQuery('union: [to|ols]'))).toBeUndefined();
  expect(found(inQuery('select: [{ field: eng|ine }]'))).toBeUndefined();
});
