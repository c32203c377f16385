import { createHash } from 'node:crypto';
import { readFile, stat, unlink, writeFile } from 'node:fs/promises';
import writeFileAtomic from 'write-file-atomic';
import { errorCode, explainWriteFailure, UserError } from '../../bridge/workspace/user-error.js';

/** Far above any valid view, so that an oversized one can still be opened and cut down. */
export const MAX_TEXT_BYTES = 1024 * 1024;

export interface VersionedText {
  text: string;
  /** Names these exact bytes. */
  version: string;
}

/** The first 24 hex digits of the SHA-256, which is also how upstream names a saved view. */
export function versionOf(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex').slice(0, 24);
}

/** Gives `undefined` when there is no such file. */
export async function readTextFile(
  path: string,
  maxBytes = MAX_TEXT_BYTES,
): Promise<VersionedText | undefined> {
  try {
    const stats = await stat(path);
    if (!stats.isFile()) throw new UserError(`${path} is not a file; a view is one YAML or JSON file.`);
    if (stats.size > maxBytes)
      throw new UserError(`${path} is too large to be a view; shorten or remove it.`);
    const bytes = await readFile(path);
    return { text: new TextDecoder().decode(bytes), version: versionOf(bytes) };
  } catch (error) {
    const code = errorCode(error);
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    throw code ? new UserError(`Cannot read ${path} (${code}); check its name and permissions.`) : error;
  }
}

export async function writeTextFile(path: string, text: string, mode?: number): Promise<VersionedText> {
  await replaceFile(path, text, mode);
  return { text, version: versionOf(text) };
}

/** Replaces the file whole or not at all. */
export async function replaceFile(path: string, content: string | Uint8Array, mode?: number): Promise<void> {
  try {
    // The library's own write takes a short write, as on a full disk, for success. `writeFile` reports it.
    await writeFileAtomic(path, '', { mode, tmpfileCreated: (staged) => writeFile(staged, content) });
  } catch (error) {
    const explained = explainWriteFailure(error, path);
    if (explained instanceof UserError || !errorCode(error)) throw explained;
    throw new UserError(`Cannot write ${path} (${errorCode(error)}); check the disk and try again.`);
  }
}

export async function removeFile(path: string): Promise<void> {
  try {
    await unlink(path);
  } catch (error) {
    if (errorCode(error) !== 'ENOENT') throw explainWriteFailure(error, path);
  }
}
