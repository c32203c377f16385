import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { openPage } from '../support/browser.js';
import { openCanvas, readSource, setSource } from '../support/canvas.js';
import { putSavedView, sampleView } from '../support/sample-view.js';
import {
  chooseAction,
  eventually,
  metricValues,
  press,
  preview,
  showsView,
  storedDraft,
} from '../support/shell.js';
import { smallWorkspace } from '../support/small-workspace.js';

it('keeps a draft through an instant reload and a killed server', async () => {
  const workspace = await smallWorkspace();
  const canvas = await openCanvas(workspace);
  const { page } = await openPage(canvas.url);
  await setSource(page, sampleView({ title: 'Unsaved' }));
  await page.reload();
  await showsView(page, 'Unsaved');

  await canvas.stop('SIGKILL');
  const restarted = await openCanvas(workspace);
  const later = await openPage(restarted.url);
  expect(await readSource(later.page)).toBe(sampleView({ title: 'Unsaved' }));

  await chooseAction(later.page, 'Discard changes');
  await showsView(later.page, 'Overview');
  await eventually(() => storedDraft(restarted, 'new')).toBeUndefined();
  await press(later.page, 'Undo');
  await showsView(later.page, 'Unsaved');
});

it('stays usable when the restored draft is broken or heavy', async () => {
  const workspace = await smallWorkspace();
  const canvas = await openCanvas(workspace, [putSavedView(workspace, 'tally.yaml', sampleView())]);
  const { page } = await openPage(canvas.url);
  async function restore(text) {
    await setSource(page, text);
    await eventually(() => storedDraft(canvas, 'tally.yaml')).toBe(text);
    await page.reload();
  }

  await restore('[\n'.repeat(20_000));
  await preview(page).getByText('last accepted preview').waitFor();
  await eventually(() => metricValues(page)).toEqual(['4']);

  const heavy = parse(sampleView());
  const [previewPage] = heavy.dashboard.pages;
  previewPage.views = Array.from({ length: 25 }, (_, index) => ({
    ...previewPage.views[0],
    id: `view-${index}`,
  }));
  await restore(JSON.stringify(heavy));
  await preview(page).getByText('This draft is large').waitFor();
  expect(await page.locator('[data-view]').count()).toBe(0);
  await press(page, 'Draw it');
  await eventually(() => page.locator('[data-view]').count()).toBe(25);
});
