import { fileURLToPath } from 'node:url';

const bundles = ['vega/build/vega.min.js', 'vega-lite/build/vega-lite.min.js'];

/** A page that holds Vega and Vega-Lite and nothing else. Gives a function that times one chart on it. */
export async function openBarePage(browser) {
  const page = await browser.newPage();
  for (const bundle of bundles) {
    await page.addScriptTag({
      path: fileURLToPath(new URL(`../../../node_modules/${bundle}`, import.meta.url)),
    });
  }
  return (spec) => page.evaluate(drawAndTime, spec);
}

/** From the spec to the end of the frame that shows it. */
async function drawAndTime(spec) {
  const start = performance.now();
  const container = document.createElement('div');
  const runtime = window.vega.parse(window.vegaLite.compile(spec).spec);
  const view = await new window.vega.View(runtime, { renderer: 'svg', container }).runAsync();
  document.body.replaceChildren(container);
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const time = performance.now() - start;
  view.finalize();
  return time;
}
