import type { OutlineItem } from '../../language/outline.js';
import { type editor, languages } from '../monaco.js';
import { ask, caretAt, rangeOf } from './ask.js';

const { SymbolKind } = languages;
const icons: Record<OutlineItem['kind'], languages.SymbolKind> = {
  query: SymbolKind.Variable,
  field: SymbolKind.Field,
  unit: SymbolKind.Constant,
  card: SymbolKind.Interface,
  page: SymbolKind.File,
  view: SymbolKind.Class,
};

export const definitionProvider: languages.DefinitionProvider = {
  async provideDefinition(model, position, token) {
    const span = await ask('findDefinition', caretAt(model, position), token);
    return span && { uri: model.uri, range: rangeOf(model, span) };
  },
};

export const outlineProvider: languages.DocumentSymbolProvider = {
  async provideDocumentSymbols(model, token) {
    return (await ask('outline', model.getValue(), token))?.map((item) => toSymbol(item, model));
  },
};

/** Without an answer, Monaco folds by indentation. */
export const foldingProvider: languages.FoldingRangeProvider = {
  provideFoldingRanges: (model, _, token) => ask('folds', model.getValue(), token),
};

function toSymbol(item: OutlineItem, model: editor.ITextModel): languages.DocumentSymbol {
  return {
    name: item.name,
    detail: item.detail,
    kind: icons[item.kind],
    tags: [],
    range: rangeOf(model, item.whole),
    selectionRange: rangeOf(model, item.nameSpan),
    children: item.children.map((child) => toSymbol(child, model)),
  };
}
