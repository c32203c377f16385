import { XIcon } from '@primer/octicons-react';
import { IconButton } from '@primer/react';
import type { ReactNode } from 'react';
import type { CanvasStatus } from '../../server/routes/status.js';
import { Store, useStore } from '../store.js';
import { Bar } from './bar.js';

const dismissed = new Store(false);

/** Says how to replace demo data with the user's own. The header's label stays when this is dismissed. */
export function DemoNote({ status: { data, isDemoForced } }: { status: CanvasStatus }): ReactNode {
  if (useStore(dismissed) || 'problem' in data || data.origin !== 'demo') return null;
  const dismiss = (
    <IconButton
      icon={XIcon}
      aria-label="Hide this note"
      size="small"
      variant="invisible"
      onClick={() => dismissed.set(true)}
    />
  );
  return (
    <Bar tone="info" isInset actions={dismiss}>
      <strong>These numbers are invented.</strong> To see your own runs, save them with{' '}
      <code>gh aw logs --json &gt; logs.json</code> and run <code>npx cao-canvas import logs.json</code> in
      this workspace.{' '}
      {isDemoForced ? (
        <>
          Then start the canvas without <code>--demo</code>.
        </>
      ) : (
        'This page then switches to them by itself.'
      )}
    </Bar>
  );
}
