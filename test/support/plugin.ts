import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { cliPath } from './cli.js';
import { temporaryFolder } from './temporary-folder.js';

export const dist = join(cliPath, '..', '..', '..');

export const isNodeTooOld = parseInt(process.versions.node, 10) < 22;

/** A Node that can run the plugin's MCP server, if there is one. `.ci/run` sets `PLUGIN_NODE`. */
export const newerNode = isNodeTooOld ? process.env.PLUGIN_NODE : process.execPath;

/** Skips the test without such a Node, except in CI, where that must not pass unnoticed. */
export function requireNewerNode({ skip }) {
  if (newerNode) return;
  const reason = 'This needs Node 22 or later; set PLUGIN_NODE to its path.';
  if (process.env.CI) throw new Error(reason);
  skip(reason);
}

/** Builds the plugin outside the checkout, where none of its packages can be found. */
export async function buildPlugin(...args) {
  const out = temporaryFolder();
  const script = fileURLToPath(new URL('../../scripts/build-plugin.js', import.meta.url));
  await promisify(execFile)(process.execPath, [script, '--dist', dist, '--out', out, ...args]);
  return out;
}
