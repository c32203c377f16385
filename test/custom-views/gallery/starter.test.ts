import { expect, it } from 'vitest';
import { readStarter } from '../../../custom-views/gallery/starter.js';
import { checkPreview } from '../../../validators/check-preview.js';

it('is valid and draws no advice', async () => {
  expect(checkPreview(await readStarter())).toEqual({ ok: true, errors: [], warnings: [] });
});
