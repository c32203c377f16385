import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { IngestionError } from '../ingestion-error.js';
import type { EvidenceSource } from '../model/observation.js';
import { explainUnreadable, fileOnDisk } from '../reading/evidence-file.js';
import { adapters } from './index.js';

const HEAD_BYTES = 64 * 1024;
const FOREIGN_FOLDERS = new Set(['.git', 'node_modules']);
const EXPECTED = adapters.map((adapter) => adapter.description).join(' or ');

export interface FoundSources {
  sources: EvidenceSource[];
  /** Files in folders that no adapter knows. A file that is named must be known. */
  unknownFiles: string[];
}

/** Recognizes the evidence in files and folders, without reading its records yet. */
export async function findSources(paths: readonly string[]): Promise<FoundSources> {
  const found: FoundSources = { sources: [], unknownFiles: [] };
  for (const path of paths) {
    try {
      const stats = await stat(path);
      if (stats.isDirectory()) await addFolder(found, path);
      else if (stats.isFile())
        found.sources.push((await recognize(path)) ?? (await refuse(path, stats.size)));
      else
        throw new IngestionError(
          'SOURCE_FETCH_FAILED',
          `${path} is not a file; save the evidence to one first.`,
        );
    } catch (error) {
      throw explainUnreadable(error, path);
    }
  }
  return found;
}

async function addFolder(found: FoundSources, folder: string): Promise<void> {
  const countBefore = found.sources.length;
  for await (const path of filesUnder(folder)) {
    const source = await recognize(path);
    if (source) found.sources.push(source);
    else found.unknownFiles.push(path);
  }
  if (found.sources.length > countBefore) return;
  throw new IngestionError(
    'SCHEMA_UNSUPPORTED',
    `The folder ${folder} holds no evidence that can be imported; name ${EXPECTED}.`,
  );
}

/** In name order, so that a folder always imports alike. Links are not followed. */
async function* filesUnder(folder: string): AsyncIterable<string> {
  const entries = await readdir(folder, { withFileTypes: true });
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = join(folder, entry.name);
    if (entry.isFile()) yield path;
    else if (entry.isDirectory() && !FOREIGN_FOLDERS.has(entry.name)) yield* filesUnder(path);
  }
}

async function recognize(path: string): Promise<EvidenceSource | undefined> {
  const head = await readHead(path);
  const adapter = head.includes('\0') ? undefined : adapters.find((candidate) => candidate.recognizes(head));
  return (
    adapter && {
      format: adapter.format,
      digest: await digestOf(path),
      observations: adapter.read(fileOnDisk(path, (await stat(path)).size)),
    }
  );
}

async function refuse(path: string, size: number): Promise<never> {
  const problem = size === 0 ? 'is empty' : 'is not evidence that can be imported, or is cut off';
  const advice = (await readHead(path)).startsWith('SQLite format 3')
    ? 'to look at a snapshot, name it with --snapshot instead'
    : `name ${EXPECTED}, saved as UTF-8`;
  throw new IngestionError('SCHEMA_UNSUPPORTED', `${path} ${problem}; ${advice}.`);
}

async function readHead(path: string): Promise<string> {
  return new TextDecoder().decode(await buffer(createReadStream(path, { end: HEAD_BYTES - 1 })));
}

async function digestOf(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 20 })) hash.update(chunk as Buffer);
  return hash.digest('hex');
}
