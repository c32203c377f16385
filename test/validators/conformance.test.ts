import { readFileSync } from 'node:fs';
import { stringify } from 'yaml';
import { describe, expect, it } from 'vitest';
import { checkDashboard } from '../../validators/check-dashboard.js';
import { checkPreview, readPreview } from '../../validators/check-preview.js';

const cases = JSON.parse(
  readFileSync(new URL('../../fixtures/conformance/documents.json', import.meta.url), 'utf8'),
);
const spellingsOf = ({ text, document }) => (text ? [text] : [JSON.stringify(document), stringify(document)]);
const codesOf = ({ errors }) => errors.map(({ code }) => code);

describe('conformance cases, as JSON and as YAML', () => {
  it.each(cases.filter(({ valid }) => valid))('accepts: $name', (example) => {
    for (const text of spellingsOf(example)) {
      expect(readPreview(text)).toMatchObject({ ok: true, errors: [], document: example.document });
      expect(checkDashboard(text).errors).toEqual([]);
    }
  });

  it.each(cases.filter(({ valid }) => !valid))('refuses with one error: $name', (example) => {
    for (const text of spellingsOf(example)) {
      expect(checkPreview(text).ok).toBe(false);
      expect(codesOf(checkPreview(text))).toEqual([example.code]);
      expect(codesOf(checkDashboard(text))).toEqual(example.code === 'QUERY-EDITOR' ? [] : [example.code]);
    }
  });
});
