/** What the plugin takes from other packages besides their code. */
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { write } from '../files.js';

/** Version 13 has a binary for each platform that works on any Node from 22. Version 12 is built for one Node. */
export function copySqlite({ root, out }) {
  const source = join(root, 'node_modules/better-sqlite3-13');
  for (const name of ['package.json', 'lib', 'prebuilds']) {
    cpSync(join(source, name), join(out, 'node_modules/better-sqlite3', name), { recursive: true });
  }
  return join(source, 'package.json');
}

/** Fonts, WebAssembly and the like: each file of a dependency that the code names in full, other than a module. */
export function copyPackagedFiles({ root, out }, sources, dependencies) {
  const literals = sources.flatMap((text) =>
    [...text.matchAll(/(?<=["'])[@\w][\w@./-]+\.\w+(?=["'])/g)].flat(),
  );
  const isPackaged = (name) =>
    !/\.[cm]?js$/.test(name) && dependencies.some((dependency) => name.startsWith(`${dependency}/`));
  return [...new Set(literals.filter(isPackaged))].map((name) => {
    cpSync(join(root, 'node_modules', name), join(out, 'node_modules', name));
    return join(root, 'node_modules', name);
  });
}

/** The licence of each package that any of these files came from. The page lists its own beside it. */
export function writeLicences({ out }, paths) {
  const packageFolder = /^.*node_modules[/\\](@[^/\\]+[/\\])?[^/\\]+/;
  const folders = new Set(paths.flatMap((path) => packageFolder.exec(path)?.[0] ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    const texts = files.map((file) => readFileSync(join(folder, file), 'utf8').trim());
    return [`## ${name} ${version} (${license})`, ...texts].join('\n\n');
  });
  const heading =
    "# Licences of bundled packages\n\nThose of the page's packages are in dist/page/licences.md.";
  write(join(out, 'THIRD-PARTY.md'), `${[heading, ...notices].join('\n\n')}\n`);
}
