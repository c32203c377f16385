import { readFileSync } from 'node:fs';
import * as octicons from '@primer/octicons-react';
import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { iconNames } from '../../../validators/schema/icon-names.js';
import { dashboardJsonSchema } from '../../../validators/schema/json-schema.js';

const cases = JSON.parse(
  readFileSync(new URL('../../../fixtures/conformance/documents.json', import.meta.url), 'utf8'),
);
const schema = dashboardJsonSchema();

function nodesOf(value) {
  return typeof value === 'object' && value !== null ? [value, ...Object.values(value).flatMap(nodesOf)] : [];
}

describe('the JSON Schema', () => {
  const readBack = z.fromJSONSchema(schema);
  const accepts = (document) => readBack.safeParse(document).success;

  it('accepts every valid conformance case, and refuses mistakes of form', () => {
    expect(cases.filter(({ valid, document }) => valid && !accepts(document))).toEqual([]);
    for (const name of [
      'dashboard without a title',
      'unknown key under defaults',
      'mark outside the vocabulary',
    ]) {
      expect(accepts(cases.find((example) => example.name === name).document)).toBe(false);
    }
  });

  it('describes every key', () => {
    const keys = nodesOf(schema).flatMap((node) =>
      node.type === 'object' ? Object.entries(node.properties ?? {}) : [],
    );
    expect(keys.length).toBeGreaterThan(400);
    expect(keys.filter(([, { description }]) => !description).map(([key]) => key)).toEqual([]);
  });

  it('gives the meaning of each word of an enum', () => {
    const { enum: marks, enumDescriptions } = schema.definitions.view.properties.mark;
    expect(enumDescriptions[marks.indexOf('metric')]).toBe('One number.');
    const described = nodesOf(schema).filter((node) => node.enumDescriptions);
    expect(described.filter((node) => node.enum.length !== node.enumDescriptions.length)).toEqual([]);
  });
});

it('names only icons that the page can draw', () => {
  const componentOf = (name) => `${name.replace(/(?:^|-)(.)/g, (_, letter) => letter.toUpperCase())}Icon`;
  expect(iconNames).toContain('workflow');
  expect(iconNames.filter((name) => !(componentOf(name) in octicons))).toEqual([]);
});
