import { useSyncExternalStore } from 'react';
import type { DocumentSession } from '../document/document-session.js';
import type { Preview } from '../document/use-preview.js';
import { describerOf } from './describer.js';

/** The model's proposal while it awaits a decision, and otherwise the document's own preview. */
export function useShownPreview(session: DocumentSession, own: Preview | undefined): Preview | undefined {
  const { activity } = describerOf(session);
  // Only this much of the activity is followed, or the whole workbench would render for each word that streams in.
  const proposal = useSyncExternalStore(activity.subscribe, () => {
    const current = activity.get();
    return current.kind === 'proposed' ? current : undefined;
  });
  if (!proposal) return own;
  return { text: proposal.text, dashboard: proposal.dashboard, errors: [], warnings: [], offers: [] };
}
