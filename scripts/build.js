import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, rmSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { build } from 'vite';

const compiler = createRequire(import.meta.url).resolve('typescript/bin/tsc');

rmSync('dist', { recursive: true, force: true });
execFileSync(process.execPath, [compiler, '--project', 'tsconfig.build.json'], { stdio: 'inherit' });
chmodSync('dist/canvas/cli/main.js', 0o755);
for (const folder of ['bridge', 'canvas', 'custom-views', 'validators']) {
  cpSync(folder, `dist/${folder}`, {
    recursive: true,
    filter: (path) => path.endsWith('.yaml') || statSync(path).isDirectory(),
  });
}
await build({ logLevel: 'warn' });
