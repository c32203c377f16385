import { PassThrough } from 'node:stream';
import { expect, it } from 'vitest';
import { withProgressBar } from '../../../canvas/cli/progress-bar.js';

async function drawn(isTTY) {
  const stream = Object.assign(new PassThrough(), { isTTY, columns: 120 });
  const failing = async (report) => {
    report({ task: 'Downloading', done: 2 ** 20, total: 2 ** 22, unit: 'bytes' });
    report({ task: 'Reading', done: 1200, unit: 'runs' });
    throw new Error('stopped');
  };
  await expect(withProgressBar(failing, stream)).rejects.toThrow('stopped');
  return String(stream.read() ?? '');
}

it('draws on a terminal, and wipes the line even when the work fails', async () => {
  const output = await drawn(true);
  expect(output).toContain('Downloading: 1.0 of 4.0 MiB');
  expect(output).toContain('Reading: 1,200 runs');
  expect(output.endsWith('\x1b[2K')).toBe(true);
});

it('writes nothing to a pipe', async () => {
  expect(await drawn(false)).toBe('');
});
