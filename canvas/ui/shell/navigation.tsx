import { NavList } from '@primer/react';
import type { ReactNode } from 'react';
import type { CanvasStatus } from '../../server/routes/status.js';
import { SavedViews } from '../library/saved-views.js';
import { useStore } from '../store.js';
import { address, documentKeyAt, parseAddress } from './address.js';
import { routes } from './routes.js';

export function Navigation({ status }: { status: CanvasStatus }): ReactNode {
  const place = parseAddress(useStore(address));
  return (
    <>
      <NavList aria-label="Pages">
        {[...routes].map(([route, { link }]) => {
          const label = link?.label(status);
          if (!link || !label) return null;
          return (
            <NavList.Item
              key={route}
              href={link.href ?? `#/${route}`}
              aria-current={route === place.route && 'page'}
            >
              <NavList.LeadingVisual>
                <link.icon />
              </NavList.LeadingVisual>
              {label}
            </NavList.Item>
          );
        })}
      </NavList>
      <SavedViews current={documentKeyAt(place)} />
    </>
  );
}
