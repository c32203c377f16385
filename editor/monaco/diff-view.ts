import { createModel, editor, sharedOptions } from './monaco.js';

/**
 * Made once and never disposed: Monaco ties every editor's hovers and menus to the services of the editor made
 * last, and a diff editor takes its services with it.
 */
let shared: editor.IStandaloneDiffEditor | undefined;
const host = document.createElement('div');
host.style.height = '100%';

/** Shows what would change from `before` to `after`, until the function returned is called. One shows at a time. */
export function showDiff(container: HTMLElement, before: string, after: string): () => void {
  container.append(host);
  const view = (shared ??= editor.createDiffEditor(host, {
    ...sharedOptions,
    readOnly: true,
    renderSideBySide: false,
    renderOverviewRuler: false,
    renderGutterMenu: false,
    lineDecorationsWidth: 20,
    ignoreTrimWhitespace: false,
    hideUnchangedRegions: { enabled: true },
    originalAriaLabel: 'The other version',
    modifiedAriaLabel: 'Your version',
  }));
  const models = { original: createModel(before), modified: createModel(after) };
  const comparison = view.createViewModel(models);
  view.setModel(comparison);
  return () => {
    view.setModel(null);
    host.remove();
    for (const part of [comparison, models.original, models.modified]) part.dispose();
  };
}
