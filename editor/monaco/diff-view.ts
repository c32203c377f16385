import { createModel, editor, sharedOptions } from './monaco.js';

/** Shows what would change from `before` to `after`, until the function returned is called. */
export function showDiff(container: HTMLElement, before: string, after: string): () => void {
  const view = editor.createDiffEditor(container, {
    ...sharedOptions,
    readOnly: true,
    renderSideBySide: false,
    renderOverviewRuler: false,
    renderGutterMenu: false,
    ignoreTrimWhitespace: false,
    hideUnchangedRegions: { enabled: true },
    originalAriaLabel: 'The other version',
    modifiedAriaLabel: 'Your version',
  });
  const models = { original: createModel(before), modified: createModel(after) };
  const comparison = view.createViewModel(models);
  view.setModel(comparison);
  return () => {
    for (const part of [view, comparison, models.original, models.modified]) part.dispose();
  };
}
