/**
 * Installs and builds whatever is missing or out of date, so that `npm start` and `npm test` work in a fresh
 * clone. It runs before any dependency is there, so it uses only Node's own modules.
 */
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const SOURCE_FOLDERS = ['bridge', 'canvas', 'custom-views', 'editor', 'engine', 'fixtures', 'validators'];
const BUILD_FILES = [
  'package-lock.json',
  'scripts/build.js',
  'tsconfig.json',
  'tsconfig.build.json',
  'vite.config.ts',
];

function fail(message) {
  process.stderr.write(`${message}\n`);
  process.exit(1);
}

function requireNode() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    fail(
      `cao-canvas needs Node.js 20.19 or later, and this is ${process.version}; get one from https://nodejs.org.`,
    );
  }
}

/** Runs `npm` with these arguments unless `stampFile` says that it already ran for the same inputs. */
function ensure({ stampFile, files, salt = '', message, args }) {
  const hash = createHash('sha256').update(salt);
  for (const file of files) hash.update(file).update(readFileSync(file));
  const stamp = hash.digest('hex');
  if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === stamp) return;

  process.stderr.write(`${message}\n`);
  // Standard output is left to the command that follows, whose caller may be parsing it.
  const { status } = spawnSync(process.execPath, [process.env.npm_execpath, ...args], {
    stdio: ['ignore', 2, 2],
  });
  if (status !== 0) fail(`"npm ${args.join(' ')}" failed; mend the error above and try again.`);
  writeFileSync(stampFile, stamp);
}

function filesUnder(folder) {
  return readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile())
    .sort();
}

requireNode();
ensure({
  stampFile: 'node_modules/.installed',
  files: ['package-lock.json'],
  // SQLite's binding is built for one version of Node.
  salt: process.versions.modules,
  message: 'Installing dependencies. Where SQLite has to be compiled, this takes a few minutes.',
  args: ['ci', '--include=dev', '--no-audit', '--no-fund', '--loglevel=error'],
});
ensure({
  stampFile: 'dist/.built',
  files: [...BUILD_FILES, ...SOURCE_FOLDERS.flatMap(filesUnder)],
  message: 'Building.',
  args: ['run', '--silent', 'build'],
});
if (process.argv.includes('--browser')) {
  const { ensureChromium } = await import('./chromium.js');
  await ensureChromium().catch((error) => fail(error.message));
}
