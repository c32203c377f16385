/** Unsaved text, kept under `.cao/canvas/drafts/` because browser storage changes with the port at each start. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { withLock } from '../../bridge/workspace/lock.js';
import { UserError } from '../../bridge/workspace/user-error.js';
import { prepareStateFolder, refuseSymbolicLinks, type Workspace } from '../../bridge/workspace/workspace.js';
import { ConflictError } from '../store/conflict-error.js';
import { MAX_TEXT_BYTES, readTextFile, removeFile, versionOf, writeTextFile } from '../store/text-file.js';

const FORMAT = 1;
/** JSON spells a character in at most six. */
const MAX_STORED_BYTES = 7 * MAX_TEXT_BYTES;

const storedDraft = z.object({
  format: z.literal(FORMAT),
  text: z.string(),
  baseVersion: z.string().nullable(),
});

export interface DraftContent {
  text: string;
  /** The version of the file that the text was made from; null when there was no file. */
  baseVersion: string | null;
}

export interface Draft extends DraftContent {
  version: string;
}

/** `subject` is any text that says what is being edited. */
export async function readDraft(workspace: Workspace, subject: string): Promise<Draft | undefined> {
  const path = draftPath(workspace, subject);
  // In another user's workspace the folder is closed to us, and its drafts are not ours.
  const file = existsSync(path) ? await readTextFile(path, MAX_STORED_BYTES) : undefined;
  if (!file) return undefined;
  try {
    const { text, baseVersion } = storedDraft.parse(JSON.parse(file.text));
    return { text, baseVersion, version: file.version };
  } catch {
    // Damaged, or from a later release. Shown as it is, the text in it can still be rescued or discarded.
    return { ...file, baseVersion: null };
  }
}

/** Replaces the draft whose version is `replaces` (null for none), or removes it when `content` is null. */
export async function replaceDraft(
  workspace: Workspace,
  subject: string,
  content: DraftContent | null,
  replaces: string | null,
): Promise<Draft | undefined> {
  if (content && Buffer.byteLength(content.text) > MAX_TEXT_BYTES) {
    throw new UserError('The text is over 1 MiB, too large to keep as a draft; shorten it.');
  }
  const replace = async (): Promise<Draft | undefined> => {
    if (((await readDraft(workspace, subject))?.version ?? null) !== replaces) {
      throw new ConflictError('changed', 'The draft was changed elsewhere; compare the two and choose one.');
    }
    const path = draftPath(workspace, subject);
    if (!content) return void (await removeFile(path));
    const { version } = await writeTextFile(
      path,
      JSON.stringify({ format: FORMAT, subject, ...content }),
      0o600,
    );
    return { ...content, version };
  };
  prepareStateFolder(workspace, 'drafts');
  return withLock(workspace, 'drafts', replace, { waitMs: 10_000 });
}

function draftPath(workspace: Workspace, subject: string): string {
  const path = join(workspace.state, 'drafts', `${versionOf(subject)}.json`);
  refuseSymbolicLinks(workspace, path);
  return path;
}
