import { useEffect, useEffectEvent, useRef, type ReactNode } from 'react';
import { SourceBuffer } from '../../../../editor/monaco/source-buffer.js';
import { createSourceEditor, type SourceEditor } from '../../../../editor/monaco/source-editor.js';
import type { Range } from '../../../../validators/problem.js';
import type { DocumentSession } from '../document-session.js';
import { edit } from '../document-state.js';
import type { Preview } from '../use-preview.js';

export interface MonacoEditorProps {
  session: DocumentSession;
  preview?: Preview;
  /** Each new object moves the focus into the editor, and selects its range. */
  caret: { range?: Range };
  onLeave(): void;
}

export function MonacoEditor({ session, preview, caret, onLeave }: MonacoEditorProps): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  const editor = useRef<SourceEditor>(undefined);
  const leave = useEffectEvent(onLeave);

  useEffect(() => {
    const created = createSourceEditor(container.current!, bufferOf(session), () => leave());
    editor.current = created;
    return () => created.dispose();
  }, [session]);
  useEffect(() => editor.current?.focus(caret.range), [caret]);
  useEffect(() => preview && bufferOf(session).markProblems(preview), [session, preview]);

  return <div ref={container} style={{ height: '100%' }} />;
}

const buffers = new WeakMap<DocumentSession, SourceBuffer>();

/** Bound to the session directly: text that went round through a render could arrive after the next keystroke. */
function bufferOf(session: DocumentSession): SourceBuffer {
  const known = buffers.get(session);
  if (known) return known;
  const currentText = (): string => session.state.get()!.text;
  const buffer = new SourceBuffer(currentText(), (text) => session.update((state) => edit(state, text)));
  session.state.subscribe(() => buffer.setText(currentText()));
  buffers.set(session, buffer);
  return buffer;
}
