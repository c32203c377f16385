/** What leads to what in a build. The compiler writes out every source file, though many serve only the page. */
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import ts from 'typescript';
import { filesUnder } from './files.js';

export const PACKAGE_ENTRIES = ['canvas/cli/main.js', 'canvas/index.js'];
export const PLUGIN_ENTRIES = ['canvas/copilot/extension/main.js', 'canvas/mcp/stdio.js'];

const importOfAWorker = /import \{[^}]*\b(parentPort|workerData)\b[^}]*\} from ["']node:worker_threads["']/;

/** The names of the modules that run on Node. */
export function modulesUnder(dist) {
  return filesUnder(dist).filter((name) => name.endsWith('.js') && !name.startsWith('page/'));
}

/** Threads are started by address, so no import leads to them. */
export function workersUnder(dist) {
  return modulesUnder(dist).filter((name) => importOfAWorker.test(readFileSync(join(dist, name), 'utf8')));
}

/** What esbuild makes of the imports, from `entries` and the workers on. Other packages are not entered. */
export async function importGraph(dist, entries) {
  const { metafile } = await build({
    absWorkingDir: resolve(dist),
    entryPoints: [...entries, ...workersUnder(dist)].map((name) => `./${name}`),
    bundle: true,
    splitting: true,
    packages: 'external',
    format: 'esm',
    platform: 'node',
    outdir: 'unwritten',
    write: false,
    metafile: true,
    logLevel: 'error',
  });
  return metafile.inputs;
}

/** The modules that `entries` never load, and the declarations that the exported types never mention. */
export async function deadFilesUnder(dist, entries) {
  const loaded = await importGraph(dist, entries);
  const types = ts.createProgram([resolve(dist, 'canvas/index.d.ts')], {
    module: ts.ModuleKind.NodeNext,
    noLib: true,
    types: [],
  });
  return [
    ...modulesUnder(dist).filter((name) => !(name in loaded)),
    ...filesUnder(dist).filter((name) => name.endsWith('.d.ts') && !types.getSourceFile(resolve(dist, name))),
  ];
}
