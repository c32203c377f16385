import { FileCodeIcon, PlusIcon, type Icon } from '@primer/octicons-react';
import type { ReactNode } from 'react';
import type { CanvasStatus } from '../../server/routes/status.js';
import { DocumentPage } from '../document/document-page.js';
import type { Place } from './address.js';

interface Route {
  render(place: Place, status: CanvasStatus): ReactNode;
  /** Its entry in the navigation, which is left out while there is no label. */
  link?: { icon: Icon; label(status: CanvasStatus): string | undefined };
}

/** The pages, by the first part of their address. A new page is one more entry. */
export const routes = new Map<string, Route>([
  [
    'file',
    {
      render: (_place, status) => <DocumentPage documentKey="file" status={status} />,
      link: { icon: FileCodeIcon, label: ({ openedFile }) => openedFile },
    },
  ],
  [
    'new',
    {
      render: (_place, status) => <DocumentPage documentKey="new" status={status} />,
      link: { icon: PlusIcon, label: () => 'New view' },
    },
  ],
  ['views', { render: ({ argument }, status) => <DocumentPage documentKey={argument} status={status} /> }],
]);
