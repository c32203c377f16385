import type { Range } from '../../validators/problem.js';
import { indentAfter } from './indent-after.js';
import { editor, KeyCode, sharedOptions } from './monaco.js';
import { toMonacoRange, type SourceBuffer } from './source-buffer.js';

export interface SourceEditor {
  /** Takes the focus, selecting `range` when one is given. */
  focus(range?: Range): void;
  dispose(): void;
}

const whileTyping = 'editorTextFocus && !editorHasMultipleSelections && !suggestWidgetVisible';
const withNothingToClose =
  '!editorHasSelection && !findWidgetVisible && !markersNavigationVisible && !inSnippetMode';

/** Tab indents, so Escape calls `onLeave` to give keyboard users a way out. */
export function createSourceEditor(
  container: HTMLElement,
  buffer: SourceBuffer,
  onLeave: () => void,
): SourceEditor {
  const view = editor.create(container, {
    ...sharedOptions,
    model: buffer.model,
    ariaLabel: 'View source',
    // Only the Enter key indents. Monaco's own rule would also re-indent dictated or inserted text.
    autoIndent: 'none',
    renderLineHighlightOnlyWhenFocus: true,
    // Keeps the caret clear of the problem list, which grows from below.
    cursorSurroundingLines: 4,
    padding: { top: 8, bottom: 80 },
  });
  const actions = [
    view.addAction({
      id: 'new-indented-line',
      label: 'Insert an Indented Line',
      keybindings: [KeyCode.Enter],
      keybindingContext: whileTyping,
      run: insertIndentedLine,
    }),
    view.addAction({
      id: 'leave-editor',
      label: 'Leave the Editor',
      keybindings: [KeyCode.Escape],
      keybindingContext: `${whileTyping} && ${withNothingToClose}`,
      run: onLeave,
    }),
  ];
  return {
    focus(range) {
      view.focus();
      if (!range) return;
      view.setSelection(toMonacoRange(range));
      view.revealLineInCenterIfOutsideViewport(range.start.line);
    },
    dispose() {
      for (const part of [...actions, view]) part.dispose();
    },
  };
}

function insertIndentedLine(view: editor.ICodeEditor): void {
  const { startLineNumber, startColumn } = view.getSelection()!;
  const line = view
    .getModel()!
    .getLineContent(startLineNumber)
    .slice(0, startColumn - 1);
  view.trigger('keyboard', 'type', { text: `\n${indentAfter(line)}` });
}
