/**
 * What can be edited, each with a draft of its own. A document's key is `new`, `file` (the file that `open` was
 * given) or the name of a saved view.
 */
import { UserError } from '../../bridge/workspace/user-error.js';
import { refuseSymbolicLinks, type Workspace } from '../../bridge/workspace/workspace.js';
import { readDraft, replaceDraft, type Draft, type DraftContent } from '../../custom-views/drafts/drafts.js';
import { readStarter } from '../../custom-views/gallery/starter.js';
import { ConflictError } from '../../custom-views/store/conflict-error.js';
import { retitle, type ViewIdentity } from '../../custom-views/store/retitle.js';
import { createView, moveView, updateFile, updateView } from '../../custom-views/store/save-view.js';
import { editableText, readViewFile, type ViewFile } from '../../custom-views/store/view-file.js';
import { viewPath } from '../../custom-views/store/view-name.js';

export interface DocumentPlaces {
  workspace: Workspace;
  /** The absolute path behind the key `file`. */
  openedFile?: string;
}

export interface StoredDocument {
  file: ViewFile | null;
  draft: Draft | null;
  /** What a document that has never had a file starts from. */
  template?: string;
}

export interface SaveRequest extends DraftContent {
  /** The draft that this save makes needless. */
  draftVersion: string | null;
  /** Saves under another id and title: as a new view, or in place of the old one. */
  as?: ViewIdentity & { keepOriginal: boolean };
}

export interface SavedDocument {
  key: string;
  file: ViewFile;
}

export async function readDocument(places: DocumentPlaces, key: string): Promise<StoredDocument> {
  const draft = (await readDraft(places.workspace, draftSubject(places, key))) ?? null;
  if (key === 'new') return { file: null, draft, template: await readStarter() };
  const file = await readViewFile(places.workspace, filePath(places, key));
  if (!file) return { file: null, draft };
  return { file: key === 'file' ? file : { ...file, text: editableText(file) }, draft };
}

export async function keepDraft(
  places: DocumentPlaces,
  key: string,
  content: DraftContent | null,
  replaces: string | null,
): Promise<Draft | null> {
  return (await replaceDraft(places.workspace, draftSubject(places, key), content, replaces)) ?? null;
}

export async function saveDocument(
  places: DocumentPlaces,
  key: string,
  request: SaveRequest,
): Promise<SavedDocument> {
  const file = await writeDocument(places, key, request);
  await keepDraft(places, key, null, request.draftVersion).catch((error: unknown) => {
    // Another tab's draft is not ours to remove.
    if (!(error instanceof ConflictError)) throw error;
  });
  const savedKey = key === 'file' && !request.as ? key : file.name;
  if (savedKey !== key) await dropLeftoverDraft(places, savedKey);
  return { key: savedKey, file };
}

/** A deleted view's draft waits for an undo, but is not handed to a new view of the same name. */
async function dropLeftoverDraft(places: DocumentPlaces, key: string): Promise<void> {
  const leftover = await readDraft(places.workspace, key);
  if (leftover) await keepDraft(places, key, null, leftover.version);
}

function writeDocument(places: DocumentPlaces, key: string, request: SaveRequest): Promise<ViewFile> {
  const { workspace } = places;
  const { as, baseVersion: version } = request;
  const text = as ? retitle(request.text, as) : request.text;
  if (as && !as.keepOriginal) return moveView(workspace, text, { name: key, version });
  if (as || key === 'new') return createView(workspace, text);
  if (key === 'file') return updateFile(workspace, text, { path: filePath(places, key), version });
  return updateView(workspace, text, { name: key, version });
}

function filePath({ workspace, openedFile }: DocumentPlaces, key: string): string {
  if (key !== 'file') return viewPath(workspace, key);
  if (!openedFile) throw new UserError('No file is open; run `cao-canvas open FILE` to show one.');
  refuseSymbolicLinks(workspace, openedFile);
  return openedFile;
}

/** A saved view goes by its name, so that its draft follows a workspace that is moved. */
function draftSubject(places: DocumentPlaces, key: string): string {
  if (key === 'new') return key;
  const path = filePath(places, key);
  return key === 'file' ? path : key;
}
