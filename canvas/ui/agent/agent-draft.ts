import type { DocumentSession } from '../document/document-session.js';
import { edit, takeTheirs } from '../document/document-state.js';
import { sessionFor } from '../document/sessions.js';
import { notify } from '../shell/notices.js';
import { showDocument } from './shown-document.js';

/** An agent may need several tries, and the user's own text lies before the first. */
const earlierTexts = new WeakMap<DocumentSession, string[]>();

/** Shows the draft that the agent wrote, also over unsaved typing, which Undo brings back. */
export async function takeAgentDraft(key: string, replacedText: string): Promise<void> {
  const session = sessionFor(key);
  await session.reread();
  const { text, conflict } = session.state.get()!;
  const hasTyping = conflict?.with === 'draft';
  if (hasTyping) session.update(takeTheirs);
  const earlier = [...(earlierTexts.get(session) ?? []), hasTyping ? text : replacedText];
  earlierTexts.set(session, earlier);
  offerUndo(session, earlier, 'Copilot changed this view.');
}

function offerUndo(session: DocumentSession, earlier: string[], message: string): void {
  const undo = async (): Promise<void> => {
    const text = earlier.pop()!;
    showDocument(session.key);
    session.update((state) => edit(state, text));
    offerUndo(session, earlier, `Undid Copilot’s ${earlier.length > 0 ? 'latest ' : ''}change.`);
  };
  notify({ message, undo: earlier.length > 0 ? undo : undefined });
}
