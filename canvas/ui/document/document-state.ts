/** How the text in one tab stands to the file and the draft on the server. Pure, so every case can be tested. */
import type { Draft, DraftContent } from '../../../custom-views/drafts/drafts.js';
import type { StoredDocument } from '../../operations/documents.js';

export interface DocumentState extends DraftContent {
  /** The server's latest word. */
  stored: StoredDocument;
  /** The text at `baseVersion`, unless that was gone before this tab opened. */
  baseText?: string;
  /** The draft that this tab last wrote or took in. */
  draft: Draft | null;
  /** Whether this tab's own unsaved typing is in the text, as opposed to a draft it only shows. */
  hasOwnEdits: boolean;
  /** Another version that the user must choose for or against. */
  conflict?: { with: 'file' | 'draft'; text: string };
}

export function hasChanges({ text, baseText }: DocumentState): boolean {
  return text !== baseText;
}

/** Whether the server lacks something that a draft should hold, or holds a draft that is no longer needed. */
export function isDraftBehind(state: DocumentState): boolean {
  const { draft, text, baseVersion } = state;
  return hasChanges(state) ? draft?.text !== text || draft.baseVersion !== baseVersion : draft !== null;
}

export function openDocument(stored: StoredDocument): DocumentState {
  return reconcile(takeFile({ stored, draft: null }), stored);
}

export function edit(state: DocumentState, text: string): DocumentState {
  return { ...state, text, hasOwnEdits: text !== state.baseText };
}

/** Takes in what the server holds now. A change from outside never replaces unsaved text without asking. */
export function reconcile(previous: DocumentState, stored: StoredDocument): DocumentState {
  const state = reconcileDraft({ ...previous, stored, conflict: undefined });
  const { file } = stored;
  if (state.conflict || !file || file.version === state.baseVersion) return state;
  if (!hasChanges(state) || state.text === file.text) return takeFile(state);
  return { ...state, conflict: { with: 'file', text: file.text } };
}

function reconcileDraft(state: DocumentState): DocumentState {
  const { draft } = state.stored;
  if (draft?.version === state.draft?.version) return state;
  if (!state.hasOwnEdits) return draft ? takeDraft(state, draft) : takeFile({ ...state, draft });
  if (!draft || draft.text === state.text) return { ...state, draft };
  return { ...state, conflict: { with: 'draft', text: draft.text } };
}

export function keepMine(state: DocumentState): DocumentState {
  const { stored, conflict } = state;
  const settled =
    conflict?.with === 'draft' ? { ...state, draft: stored.draft } : edit(takeFile(state), state.text);
  return reconcile(settled, stored);
}

export function takeTheirs(state: DocumentState): DocumentState {
  const { stored, conflict } = state;
  return reconcile(
    conflict?.with === 'draft' && stored.draft ? takeDraft(state, stored.draft) : takeFile(state),
    stored,
  );
}

/** Drops every unsaved change. */
export function takeFile({ stored, draft }: Pick<DocumentState, 'stored' | 'draft'>): DocumentState {
  const text = stored.file?.text ?? stored.template ?? '';
  return {
    stored,
    draft,
    text,
    baseText: text,
    baseVersion: stored.file?.version ?? null,
    hasOwnEdits: false,
  };
}

function takeDraft(state: DocumentState, draft: Draft): DocumentState {
  const saved = takeFile({ stored: state.stored, draft });
  const baseText = draft.baseVersion === saved.baseVersion ? saved.text : undefined;
  return { ...saved, text: draft.text, baseVersion: draft.baseVersion, baseText };
}
