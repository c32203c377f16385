/** The two things that the editor needs of Monaco beyond its public API. The browser tests watch both. */
import type { editor, Position } from './monaco.js';

interface MessageController extends editor.IEditorContribution {
  showMessage(message: string, position: Position): void;
}

interface SuggestController extends editor.IEditorContribution {
  widget: { value: { _setDetailsVisible(isVisible: boolean): void } };
}

export function showMessageAtCaret(view: editor.ICodeEditor, message: string): void {
  view
    .getContribution<MessageController>('editor.contrib.messageController')
    ?.showMessage(message, view.getPosition()!);
}

/** Monaco hides what a suggestion means until it is asked, which a newcomer does not know to do. */
export function showSuggestionDetails(view: editor.ICodeEditor): void {
  view
    .getContribution<SuggestController>('editor.contrib.suggestController')
    ?.widget.value._setDetailsVisible(true);
}
