import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { checkPreview } from '../../validators/check-preview.js';
import { isBareQuery, readQuery } from '../../validators/check-query.js';
import { chartTypes } from '../../validators/schema/chart-types.js';
import { codes } from '../../validators/schema/error-codes.js';
import { computeFunctions } from '../../engine/functions/index.js';
import { reducers } from '../../engine/reducers/index.js';

const root = new URL('../../', import.meta.url);
const read = (path) => readFileSync(new URL(path, root), 'utf8');
const pages = [
  ...readdirSync(root),
  ...readdirSync(new URL('docs', root), { recursive: true }).map((name) => `docs/${name}`),
].filter((name) => name.endsWith('.md'));

/** Whole documents and whole queries. Other blocks are fragments, or another kind of YAML. */
const examples = pages.flatMap((page) =>
  [...read(page).matchAll(/^```ya?ml\r?\n(.*?)^```/gms)]
    .map(([, text], index) => ({ name: `${page}, block ${index + 1}`, text }))
    .filter(({ text }) => /^(?:language-version|from):/m.test(text)),
);

it('finds the examples of the language reference', () => {
  expect(examples.filter(({ name }) => name.startsWith('docs/language.md')).length).toBeGreaterThanOrEqual(3);
});

it.each(examples)('accepts the example in $name, without advice', ({ text }) => {
  expect(isBareQuery(text) ? readQuery(text) : checkPreview(text)).toMatchObject({
    errors: [],
    warnings: [],
  });
});

it('names every code, chart type, function and reducer in the language reference', () => {
  const names = [
    ...Object.values(codes),
    ...Object.keys(chartTypes),
    ...computeFunctions.keys(),
    ...reducers.keys(),
  ];
  const reference = read('docs/language.md');
  expect(names.filter((name) => !reference.includes(`\`${name}\``))).toEqual([]);
});
