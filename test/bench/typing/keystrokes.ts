import { setTimeout as sleep } from 'node:timers/promises';

/** A quick typist, and yet slow enough that the text between two keys is checked and run as well. */
const KEY_GAP_MS = 120;
const QUIET_MS = 300;

/** Runs in the page, and notes when each stage from a key to the painted chart was last reached. */
export function watchStages() {
  const stages = (window.stages = {});
  addEventListener('keydown', ({ timeStamp }) => (stages.key = timeStamp), true);
  new PerformanceObserver((list) => {
    const request = list.getEntries().findLast(({ name }) => name.endsWith('/api/v1/query'));
    if (request) stages.request = { start: request.startTime, end: request.responseEnd };
  }).observe({ type: 'resource' });
  new MutationObserver(() =>
    requestAnimationFrame(() =>
      setTimeout(() => (stages.painted = { at: performance.now(), request: stages.request })),
    ),
  ).observe(document.querySelector('[role="figure"]'), { childList: true });
}

/** Types `text` over the last `length` characters. Gives the milliseconds from its last key to the painted chart. */
export async function retype(page, length, text) {
  for (let selected = 0; selected < length; selected++) await page.keyboard.press('Shift+ArrowLeft');
  for (const key of text) {
    await sleep(KEY_GAP_MS);
    await page.keyboard.press(key);
  }
  // A chart that is painted after the key may yet be that of the key before, so the last one counts.
  const settled = await page.waitForFunction(
    (quiet) =>
      window.stages.painted?.request.start > window.stages.key &&
      performance.now() - window.stages.painted.at > quiet &&
      !document.querySelector('[data-view][aria-busy="true"]') &&
      window.stages,
    QUIET_MS,
    { polling: QUIET_MS },
  );
  const { key, painted } = await settled.jsonValue();
  const { start, end } = painted.request;
  return { total: painted.at - key, check: start - key, query: end - start, draw: painted.at - end };
}
