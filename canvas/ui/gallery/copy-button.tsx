import { Button, ConfirmationDialog } from '@primer/react';
import { type ReactNode, useEffect, useState } from 'react';
import { edit, hasChanges } from '../document/document-state.js';
import { sessionFor } from '../document/sessions.js';
import { documentAddress, navigate } from '../shell/address.js';
import { useStore } from '../store.js';

/** Opens a text as the new view, with its source showing. Unsaved work there is replaced only after asking. */
export function CopyButton({ text }: { text: string }): ReactNode {
  const session = sessionFor('new');
  const state = useStore(session.state);
  const [isAsking, setAsking] = useState(false);
  useEffect(() => session.refresh(), [session]);

  const copy = (): void => {
    session.update((current) => edit(current, text));
    navigate(`${documentAddress('new')}?source`);
  };
  const wouldLoseWork = state && hasChanges(state) && state.text !== text;
  return (
    <>
      <Button variant="primary" disabled={!state} onClick={() => (wouldLoseWork ? setAsking(true) : copy())}>
        Use this view
      </Button>
      {isAsking && (
        <ConfirmationDialog
          title="Replace your unsaved new view?"
          confirmButtonContent="Replace it"
          confirmButtonType="danger"
          onClose={(gesture) => (gesture === 'confirm' ? copy() : setAsking(false))}
        >
          To keep it, cancel and save it first: it is under New view.
        </ConfirmationDialog>
      )}
    </>
  );
}
