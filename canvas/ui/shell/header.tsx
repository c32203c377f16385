import { DatabaseIcon, ThreeBarsIcon } from '@primer/octicons-react';
import { IconButton, Label, RelativeTime } from '@primer/react';
import type { ReactNode } from 'react';
import { formatInstant } from '../../marks/format/time.js';
import type { CanvasStatus } from '../../server/routes/status.js';
import logo from '../icon.svg';
import { useStore } from '../store.js';
import styles from './header.module.css';
import { sidebar, toggleSidebar } from './sidebar.js';

export function Header({ status }: { status?: CanvasStatus }): ReactNode {
  return (
    <header className={styles.header}>
      <IconButton
        icon={ThreeBarsIcon}
        aria-label="Navigation"
        aria-expanded={useStore(sidebar) !== 'closed'}
        aria-controls="navigation"
        onClick={toggleSidebar}
      />
      <span className={styles.product}>
        <img src={logo} alt="" width={24} height={24} />
        CAO canvas
      </span>
      {status && <DataSummary data={status.data} />}
    </header>
  );
}

function DataSummary({ data }: Pick<CanvasStatus, 'data'>): ReactNode {
  if ('problem' in data) return <Label variant="danger">Data cannot be read</Label>;
  const runs = data.counts.runs ?? 0;
  return (
    <>
      {data.origin === 'demo' ? (
        <Label variant="attention">Demo data</Label>
      ) : (
        <span className={styles.snapshot} title={data.path}>
          <DatabaseIcon /> {data.path}
        </span>
      )}
      <span className={styles.facts}>
        {runs.toLocaleString('en')} {runs === 1 ? 'run' : 'runs'}
        {data.ready && (
          <>
            {' '}
            as of <time dateTime={data.evaluatedAt}>{formatInstant(Date.parse(data.evaluatedAt))}</time> (
            <RelativeTime datetime={data.evaluatedAt} threshold="P100Y" noTitle />)
          </>
        )}
      </span>
    </>
  );
}
