import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { generatedFiles } from '../../scripts/generated/files.js';

test.each(generatedFiles)('docs/$name is what "npm run generate" writes', ({ url, text }) => {
  expect(readFileSync(url, 'utf8').replaceAll('\r\n', '\n')).toBe(text());
});
