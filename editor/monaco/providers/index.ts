import { type editor, type IDisposable, LANGUAGE, languages } from '../monaco.js';
import type { SourceBuffer } from '../source-buffer.js';
import { completionProvider } from './completion.js';
import { hoverProvider } from './hover.js';
import { definitionProvider, foldingProvider, outlineProvider } from './navigation.js';
import { fixProvider, formatProvider, renameProvider } from './rewriting.js';

languages.setLanguageConfiguration(LANGUAGE, { wordPattern: /\w[\w-]*/g });

/** Gives the language's features to one editor, and to no other model, such as those of a diff. */
export function registerProviders(view: editor.ICodeEditor, buffer: SourceBuffer): IDisposable[] {
  const selector = { language: LANGUAGE, scheme: buffer.model.uri.scheme, pattern: buffer.model.uri.fsPath };
  return [
    languages.registerCompletionItemProvider(selector, completionProvider(buffer)),
    languages.registerHoverProvider(selector, hoverProvider),
    languages.registerDefinitionProvider(selector, definitionProvider),
    languages.registerDocumentSymbolProvider(selector, outlineProvider),
    languages.registerFoldingRangeProvider(selector, foldingProvider),
    languages.registerRenameProvider(selector, renameProvider(view)),
    languages.registerDocumentFormattingEditProvider(selector, formatProvider(view)),
    languages.registerCodeActionProvider(selector, fixProvider(buffer)),
  ];
}
