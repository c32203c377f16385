import { DownloadIcon } from '@primer/octicons-react';
import { ActionList, ActionMenu, Dialog, IconButton } from '@primer/react';
import { type ReactElement, useState } from 'react';
import { countOf } from '../../../marks/format/count.js';
import { messageOf } from '../../message-of.js';
import type { ExportChoice, ExportSubject } from './export-view.js';

export function ExportMenu(subject: ExportSubject): ReactElement {
  const { rows, cutoffs } = subject.loaded.data;
  const [isBusy, setBusy] = useState(false);
  const [failure, setFailure] = useState<string>();

  const save = async (choice: ExportChoice): Promise<void> => {
    setBusy(true);
    try {
      const { exportView } = await import('./export-view.js');
      await exportView(subject, choice);
    } catch (error) {
      setFailure(messageOf(error));
    } finally {
      setBusy(false);
    }
  };
  const group = (heading: string, choices: ExportChoice[]): ReactElement => (
    <ActionList.Group>
      <ActionList.GroupHeading>{heading}</ActionList.GroupHeading>
      {choices.map((choice) => (
        <ActionList.Item key={choice.format} onSelect={() => void save(choice)}>
          {choice.format.toUpperCase()}
          {choice.allRows && ', all rows'}
        </ActionList.Item>
      ))}
    </ActionList.Group>
  );

  return (
    <>
      <ActionMenu>
        <ActionMenu.Anchor>
          <IconButton
            size="small"
            variant="invisible"
            icon={DownloadIcon}
            aria-label="Export"
            loading={isBusy}
          />
        </ActionMenu.Anchor>
        <ActionMenu.Overlay align="end">
          <ActionList>
            {group('Picture', [{ format: 'svg' }, { format: 'png' }])}
            {group(`The view’s ${countOf(rows.length, 'row')}`, [{ format: 'csv' }, { format: 'json' }])}
            {cutoffs.some(({ by }) => by !== 'feeder') &&
              group('Beyond the limit', [
                { format: 'csv', allRows: true },
                { format: 'json', allRows: true },
              ])}
          </ActionList>
        </ActionMenu.Overlay>
      </ActionMenu>
      {failure !== undefined && (
        <Dialog
          title="Nothing was exported"
          role="alertdialog"
          width="medium"
          onClose={() => setFailure(undefined)}
        >
          {failure}
        </Dialog>
      )}
    </>
  );
}
