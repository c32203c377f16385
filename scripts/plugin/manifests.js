import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { write } from '../files.js';

const MARKETPLACE = '.github/plugin/marketplace.json';
const RELEASE_BRANCH = 'release';

export function writeManifests({ root, out }, { name, version, description, license }, repository) {
  const read = (path) => JSON.parse(readFileSync(join(root, path), 'utf8'));
  const manifests = {
    'plugin.json': { ...read('plugin/plugin.json'), version, description },
    // Makes `.js` files modules, and lets the code read its own version.
    'package.json': {
      name,
      version,
      description,
      license,
      private: true,
      type: 'module',
      exports: { './package.json': './package.json' },
    },
    [MARKETPLACE]: marketplaceAt(read(MARKETPLACE), repository),
  };
  for (const [path, content] of Object.entries(manifests))
    write(join(out, path), `${JSON.stringify(content, null, 2)}\n`);
  // Git must hand the files over as they were built, whatever the user's line endings.
  write(join(out, '.gitattributes'), '* -text\n');
}

/** Without a repository, the folder is a marketplace of itself. */
function marketplaceAt(marketplace, repository) {
  const [entry] = marketplace.plugins;
  if (!repository) return { ...marketplace, plugins: [{ ...entry, source: './' }] };
  const owner = { name: new URL(repository).pathname.split('/').at(-2) };
  const source = { source: 'url', url: repository, ref: RELEASE_BRANCH };
  return { ...marketplace, owner, plugins: [{ ...entry, source }] };
}
