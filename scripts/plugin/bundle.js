/**
 * Bundles the code into `lib/`. Our modules find their files and workers from `import.meta.url`, so each is told
 * that it still lies under `dist/`, where the assets are copied and where a small file leads on to each worker.
 */
import { readFile } from 'node:fs/promises';
import { dirname, join, posix, relative, resolve, sep } from 'node:path';
import { build } from 'esbuild';
import { write } from './files.js';

const moduleAddress = /new URL\(\s*["']([^"']+\.js)["'],\s*import\.meta\.url/g;

/** `entries` are paths under `dist`. Gives the text of our own modules, and the path of every file that went in. */
export async function bundle({ root, dist, out }, entries) {
  const sources = new Map();
  const workers = new Set();
  const options = {
    absWorkingDir: root,
    outdir: join(out, 'lib'),
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node22',
    metafile: true,
    logLevel: 'error',
    // Copilot supplies its own SDK, and SQLite is copied whole, beside its binaries.
    external: ['@github/copilot-sdk', 'better-sqlite3'],
    // Bundled CommonJS packages still require Node's own modules.
    banner: {
      js: "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);",
    },
    plugins: [keepAddresses(dist, sources, workers)],
  };

  // A worker is found by reading the code that starts it, and may start others.
  for (;;) {
    const known = workers.size;
    const entryPoints = [...entries, ...workers].map((name) => ({
      in: join(dist, name),
      out: flatName(name),
    }));
    const { metafile, outputFiles } = await build({ ...options, entryPoints, write: false });
    if (workers.size > known) continue;
    for (const { path, contents } of outputFiles) write(path, contents);
    for (const name of workers) {
      const target = posix.relative(posix.dirname(`/dist/${name}`), `/lib/${flatName(name)}.js`);
      write(join(out, 'dist', name), `import '${target}';\n`);
    }
    return {
      sources: [...sources.values()],
      inputs: Object.keys(metafile.inputs).map((input) => resolve(root, input)),
    };
  }
}

function keepAddresses(dist, sources, workers) {
  const nameOf = (path) => relative(dist, path).replaceAll(sep, '/');
  const load = async ({ path }) => {
    if (!path.startsWith(dist + sep)) return undefined;
    const text = await readFile(path, 'utf8');
    if (/import\.meta\.(?!url\b)/.test(text))
      throw new Error(`${path} must find its files from import.meta.url.`);
    sources.set(path, text);
    for (const [, address] of text.matchAll(moduleAddress))
      workers.add(nameOf(resolve(dirname(path), address)));
    return {
      contents: text.replaceAll(
        'import.meta.url',
        `new URL('../dist/${nameOf(path)}', import.meta.url).href`,
      ),
    };
  };
  return { name: 'keep-addresses', setup: (bundler) => bundler.onLoad({ filter: /\.js$/ }, load) };
}

/** All of the bundle lies in one folder, so that `../dist/` is right wherever a module ends up. */
function flatName(name) {
  return name.replace(/\.js$/, '').replaceAll('/', '-');
}
