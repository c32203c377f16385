import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { initWasm, Resvg } from '@resvg/resvg-wasm';
import { UserError } from '../../bridge/workspace/user-error.js';

const FONTS = ['400Regular/Inter_400Regular.ttf', '600SemiBold/Inter_600SemiBold.ttf'];
/** At four bytes each, held twice over while the file is encoded. */
const MOST_PIXELS = 64_000_000;

let ready: Promise<void> | undefined;

/** At twice the size where that fits, to stay sharp on dense screens. The fonts are ours, so every machine draws alike. */
export async function svgToPng(svg: string): Promise<Uint8Array> {
  await (ready ??= initWasm(readPackaged('@resvg/resvg-wasm/index_bg.wasm')));
  const fontBuffers = await Promise.all(
    FONTS.map((font) => readPackaged(`@expo-google-fonts/inter/${font}`)),
  );
  const font = { fontBuffers, defaultFontFamily: 'Inter', sansSerifFamily: 'Inter' };

  const [, width, height] = /viewBox="0 0 (\d+) (\d+)"/.exec(svg)!;
  const zoom = [2, 1].find((each) => Number(width) * Number(height) * each ** 2 <= MOST_PIXELS);
  if (!zoom) {
    throw new UserError(
      `A PNG of ${width} by ${height} pixels is too large; render fewer views, or write SVG or HTML.`,
    );
  }
  const renderer = new Resvg(svg, { font, fitTo: { mode: 'zoom', value: zoom } });
  const image = renderer.render();
  try {
    return image.asPng();
  } finally {
    image.free();
    renderer.free();
  }
}

function readPackaged(path: string): Promise<Uint8Array<ArrayBuffer>> {
  return readFile(createRequire(import.meta.url).resolve(path));
}
