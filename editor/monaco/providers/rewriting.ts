/** The providers that change the text. Monaco makes the edits of each one step of the undo history. */
import type { Refused } from '../../language/text.js';
import { showMessageAtCaret } from '../internals.js';
import { type editor, type languages, Range } from '../monaco.js';
import { type SourceBuffer, toMonacoEdits } from '../source-buffer.js';
import { ask, caretAt, rangeOf } from './ask.js';

export function renameProvider(view: editor.ICodeEditor): languages.RenameProvider {
  return {
    async resolveRenameLocation(model, position, token) {
      const found = await ask('prepareRename', caretAt(model, position), token);
      if (!found) return undefined;
      if ('refusal' in found)
        return { rejectReason: found.refusal, range: Range.fromPositions(position), text: '' };
      return { range: rangeOf(model, found.span), text: found.name };
    },
    async provideRenameEdits(model, position, name, token) {
      const edits = await ask('rename', { ...caretAt(model, position), name: name.trim() }, token);
      if (!edits || 'refusal' in edits) return explain(edits, view);
      return workspaceEdit(
        model,
        edits.map(({ span, text }) => ({ range: rangeOf(model, span), text })),
      );
    },
  };
}

export function formatProvider(view: editor.ICodeEditor): languages.DocumentFormattingEditProvider {
  return {
    async provideDocumentFormattingEdits(model, _, token) {
      const formatted = await ask('format', model.getValue(), token);
      if (!formatted || 'refusal' in formatted) return explain(formatted, view);
      return [{ range: model.getFullModelRange(), text: formatted.text }];
    },
  };
}

export function fixProvider(buffer: SourceBuffer): languages.CodeActionProvider {
  return {
    provideCodeActions(model, { startLineNumber, endLineNumber }) {
      const onTheseLines = buffer.fixable.filter(
        ({ range }) => range.start.line <= endLineNumber && range.end.line >= startLineNumber,
      );
      const actions = onTheseLines
        .flatMap(({ fixes }) => fixes)
        .map((fix) => ({
          title: fix.title,
          kind: 'quickfix',
          edit: workspaceEdit(model, toMonacoEdits(fix)),
        }));
      return { actions, dispose() {} };
    },
  };
}

/** Monaco refuses the edits once the text is no longer this version. */
function workspaceEdit(model: editor.ITextModel, edits: languages.TextEdit[]): languages.WorkspaceEdit {
  return {
    edits: edits.map((textEdit) => ({ resource: model.uri, versionId: model.getVersionId(), textEdit })),
  };
}

/** Says why at the caret. A standalone Monaco would only log the reason. */
function explain(refused: Refused | undefined, view: editor.ICodeEditor): undefined {
  if (refused) showMessageAtCaret(view, refused.refusal);
}
