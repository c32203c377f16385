/** Monaco with only the features that the canvas uses. */
import 'monaco-editor/editor/browser/coreCommands';
import 'monaco-editor/editor/contrib/gotoSymbol/browser/goToCommands';
import 'monaco-editor/editor/contrib/suggest/browser/suggestController';
import 'monaco-editor/features/bracketMatching/register';
import 'monaco-editor/features/clipboard/register';
import 'monaco-editor/features/codeAction/register';
import 'monaco-editor/features/codeEditor/register';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/comment/register';
import 'monaco-editor/features/contextmenu/register';
import 'monaco-editor/features/diffEditor/register';
import 'monaco-editor/features/documentSymbols/register';
import 'monaco-editor/features/find/register';
import 'monaco-editor/features/folding/register';
import 'monaco-editor/features/format/register';
import 'monaco-editor/features/gotoError/register';
import 'monaco-editor/features/gotoSymbol/register';
import 'monaco-editor/features/hover/register';
import 'monaco-editor/features/linesOperations/register';
import 'monaco-editor/features/multicursor/register';
import 'monaco-editor/features/placeholderText/register';
import 'monaco-editor/features/quickOutline/register';
import 'monaco-editor/features/referenceSearch/register';
import 'monaco-editor/features/rename/register';
import 'monaco-editor/features/snippet/register';
import 'monaco-editor/features/toggleTabFocusMode/register';
import 'monaco-editor/features/wordOperations/register';
import 'monaco-editor/languages/definitions/yaml/register';
import { editor } from 'monaco-editor/editor';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';

export {
  type CancellationToken,
  editor,
  type IDisposable,
  KeyCode,
  languages,
  MarkerSeverity,
  type Position,
  Range,
  Selection,
} from 'monaco-editor/editor';

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };

export const LANGUAGE = 'yaml';

export const sharedOptions = {
  automaticLayout: true,
  fontFamily: 'ui-monospace, SFMono-Regular, "SF Mono", Menlo, Consolas, "Liberation Mono", monospace',
  fontSize: 12,
  lineHeight: 20,
  lineNumbersMinChars: 4,
  minimap: { enabled: false },
  overviewRulerBorder: false,
  padding: { top: 8, bottom: 8 },
  scrollBeyondLastLine: false,
  scrollbar: { useShadows: false, verticalScrollbarSize: 10, horizontalScrollbarSize: 10 },
  wordWrap: 'on',
  wordWrapBreakAfterCharacters: ' \t,',
  wrappingIndent: 'indent',
  fixedOverflowWidgets: true,
  // WebKit has no EditContext, so every browser gets the same text area.
  editContext: false,
} satisfies editor.IEditorOptions;

export function createModel(text: string): editor.ITextModel {
  const model = editor.createModel(text, LANGUAGE);
  model.updateOptions({ tabSize: 2, indentSize: 2, insertSpaces: true });
  return model;
}
