import { createReadStream } from 'node:fs';
import { errorCode } from '../../workspace/user-error.js';
import { IngestionError } from '../ingestion-error.js';

const CHUNK_BYTES = 256 * 1024;

/** A file's text in pieces, without its BOM. */
export async function* readText(path: string): AsyncIterable<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  try {
    for await (const chunk of createReadStream(path, { highWaterMark: CHUNK_BYTES })) {
      yield decoder.decode(chunk as Buffer, { stream: true });
    }
    decoder.decode();
  } catch (error) {
    if (errorCode(error) !== 'ERR_ENCODING_INVALID_ENCODED_DATA') throw explainUnreadable(error, path);
    throw new IngestionError(
      'SOURCE_CORRUPT',
      `${path} is cut off or is not UTF-8 text; save it again as UTF-8.`,
    );
  }
}

export function explainUnreadable(error: unknown, path: string): unknown {
  const code = errorCode(error);
  if (!code) return error;
  const file = (error as NodeJS.ErrnoException).path ?? path;
  const problem =
    code === 'ENOENT'
      ? 'does not exist; check the path'
      : `cannot be read (${code}); check its path and permissions`;
  return new IngestionError('SOURCE_FETCH_FAILED', `${file} ${problem}.`, { cause: error });
}
