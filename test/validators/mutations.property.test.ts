import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { parse, stringify } from 'yaml';
import { expect, it } from 'vitest';
import { checkDashboard } from '../../validators/check-dashboard.js';
import { checkPreview } from '../../validators/check-preview.js';
import { documentSchema } from '../../validators/schema/dashboard.js';
import { dashboardWith } from './rule-cases.js';

const settings = { seed: 20260301, numRuns: 500 };
const cases = JSON.parse(
  readFileSync(new URL('../../fixtures/conformance/documents.json', import.meta.url), 'utf8'),
);

const fullDashboard = dashboardWith({
  keys: 'navigation: [{pages: [detail]}]',
  pages: `- {id: runs, kind: built-in, page: experiments, definition: {data-state: {availability: true}, views: [
        {id: a, mark: table, data: {source: experiments}, encoding: {columns: [{field: experiment}],
         actions: [{presentation: copy-prompt, intent: I, context: [experiment]}]}}]}}
    - {id: tools, kind: custom, route: {navigation-page: detail}, sections: [{id: a, layout: full, views: [a, b]}],
       form: {fields: [{id: floor, label: L, control: slider, min: 0, max: 2, step: 1, default: 1}]},
       views: [{id: a, mark: element, element: markdown, config: {content-field: run}, data: {sources: [rows]}},
         {id: b, mark: list, data: {source: rows}, encoding: {columns: [{field: run}]}, list: {style: entity-cards,
          icon: play, card: run-card, drill: {type: query, page: detail, query: rows, title-field: run,
          arguments: [{name: run, field: run}]}}}]}`,
});
const documents = [
  ...cases.filter(({ valid }) => valid).map(({ document }) => document),
  ...Array(6).fill(parse(fullDashboard)),
];

/** Every `[holder, key]` within a value. */
function slotsOf(value) {
  if (typeof value !== 'object' || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...slotsOf(value[key])]);
}

const oddValues = [
  null,
  '',
  0,
  -1,
  1.5,
  true,
  [],
  {},
  [null],
  [[]],
  [{}],
  'constructor',
  '__proto__',
  'toString',
];
const donors = documents.flatMap(slotsOf);

const mutatedDocument = fc
  .tuple(
    fc.constantFrom(...documents),
    fc.array(
      fc.record({
        slot: fc.noBias(fc.nat()),
        change: fc.constantFrom('remove', 'spoil', 'replace', 'graft'),
        odd: fc.constantFrom(...oddValues),
        donor: fc.noBias(fc.nat(donors.length - 1)),
      }),
      { minLength: 1, maxLength: 3 },
    ),
  )
  .map(([original, changes]) => {
    const document = structuredClone(original);
    for (const { slot, change, odd, donor } of changes) {
      const slots = slotsOf(document);
      if (slots.length === 0) break;
      const [holder, key] = slots[slot % slots.length];
      const [donorHolder, donorKey] = donors[donor];
      if (change === 'remove') Reflect.deleteProperty(holder, key);
      else
        holder[change === 'graft' ? donorKey : key] = structuredClone(
          change === 'spoil' ? odd : donorHolder[donorKey],
        );
    }
    return JSON.stringify(document);
  });

const mutatedText = fc
  .tuple(
    fc.constantFrom(...documents.map((document) => stringify(document))),
    fc.array(
      fc.tuple(
        fc.noBias(fc.nat()),
        fc.nat(40),
        fc.string({ unit: fc.constantFrom(...'\n\r\t :-?,[]{}"\'#&*!|>%\\a\0\uFEFF😀'), maxLength: 3 }),
      ),
      { minLength: 1, maxLength: 3 },
    ),
  )
  .map(([original, edits]) =>
    edits.reduce((text, [position, removed, inserted]) => {
      const at = position % text.length;
      return text.slice(0, at) + inserted + text.slice(at + removed);
    }, original),
  );

function expectSoundResult(text) {
  const { ok, errors, warnings } = checkPreview(text);
  expect(ok).toBe(errors.length === 0);
  for (const { message, path, range } of [...errors, ...warnings]) {
    expect(message).toMatch(/^[^\n]+\.$/);
    expect(message).not.toMatch(/undefined|NaN|\[object/);
    expect(path).toMatch(/^\$/);
    expect(range.start.offset).toBeLessThanOrEqual(range.end.offset);
    expect(range.end.offset).toBeLessThanOrEqual(text.length);
    expect(range.start.line).toBe(text.slice(0, range.start.offset).split('\n').length);
  }
}

it('starts from a full dashboard that is valid', () => {
  expect(checkDashboard(fullDashboard).errors).toEqual([]);
});

it('gives sound problems for any change to a document, and accepts none that zod itself refuses', () => {
  const property = fc.property(mutatedDocument, (text) => {
    expectSoundResult(text);
    if (!documentSchema.safeParse(JSON.parse(text)).success) expect(checkDashboard(text).ok).toBe(false);
  });
  fc.assert(property, settings);
});

it('gives sound problems for any change to the text', () => {
  fc.assert(fc.property(mutatedText, expectSoundResult), settings);
});
