import { readFile } from 'node:fs/promises';

/** The view that a new document starts from. */
export function readStarter(): Promise<string> {
  return readFile(new URL('overview.yaml', import.meta.url), 'utf8');
}
