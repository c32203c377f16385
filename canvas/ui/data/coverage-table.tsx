import { SearchIcon } from '@primer/octicons-react';
import { Label, Pagination, TextInput } from '@primer/react';
import { useMemo, useState, type ReactNode } from 'react';
import type { Extent } from '../../../bridge/inspect/survey-repositories.js';
import type { Attempt } from '../../../bridge/refresh/history.js';
import { countOf, countOfRepositories, formatCount } from '../../marks/format/count.js';
import { formatDay, formatInstant } from '../../marks/format/time.js';
import { capitalise } from '../../marks/format/titles.js';
import type { RepositoryCoverage } from '../../server/routes/data.js';
import { TableFrame } from '../views/table/plain-table.js';
import tableStyles from '../views/table/table.module.css';
import styles from './data.module.css';

const PAGE_ROWS = 25;
const TITLE = 'Coverage by repository';

const attemptLabels = {
  complete: <Label variant="success">Refreshed</Label>,
  partial: <Label variant="attention">Refreshed in part</Label>,
  failed: <Label variant="danger">Refresh failed</Label>,
};

const isTroubled = ({ lastRefresh }: RepositoryCoverage): number =>
  Number(lastRefresh !== undefined && lastRefresh.status !== 'complete');

/** One page at a time, with the repositories whose refresh went wrong first. */
export function CoverageTable({ repositories }: { repositories: RepositoryCoverage[] }): ReactNode {
  const [{ search, page }, setChoice] = useState({ search: '', page: 1 });
  const ordered = useMemo(
    () => repositories.toSorted((a, b) => isTroubled(b) - isTroubled(a)),
    [repositories],
  );
  const wanted = search.trim().toLowerCase();
  const found = ordered.filter(({ repository }) => repository.toLowerCase().includes(wanted));
  const pageCount = Math.ceil(found.length / PAGE_ROWS);
  const currentPage = Math.max(1, Math.min(page, pageCount));
  return (
    <div>
      <div className={tableStyles.toolbar}>
        <TextInput
          className={tableStyles.search}
          type="search"
          size="small"
          leadingVisual={SearchIcon}
          placeholder="Find a repository"
          aria-label="Find a repository"
          value={search}
          onChange={({ target }) => setChoice({ search: target.value, page: 1 })}
        />
        <span className={tableStyles.count} role="status">
          {wanted && `${formatCount(found.length)} of `}
          {countOfRepositories(repositories.length)}
        </span>
      </div>
      <TableFrame title={TITLE} scrolls={false}>
        <table aria-label={TITLE} className={styles.coverage}>
          <thead>
            <tr>
              {['Repository', 'Run summaries', 'Artifacts', 'Gaps'].map((title) => (
                <th key={title} scope="col">
                  {title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {found.slice((currentPage - 1) * PAGE_ROWS, currentPage * PAGE_ROWS).map((coverage) => (
              <CoverageRow key={coverage.repository} {...coverage} />
            ))}
          </tbody>
        </table>
        {found.length === 0 && <p className={tableStyles.noMatch}>No repository matches.</p>}
      </TableFrame>
      {pageCount > 1 && (
        <Pagination
          pageCount={pageCount}
          currentPage={currentPage}
          showPages={{ narrow: false }}
          onPageChange={(event, chosen) => {
            event.preventDefault();
            setChoice({ search, page: chosen });
          }}
        />
      )}
    </div>
  );
}

function CoverageRow({ repository, summaries, artifacts, gaps, lastRefresh }: RepositoryCoverage): ReactNode {
  return (
    <tr>
      <td>
        <strong>{repository}</strong>
        {lastRefresh && <LastRefresh {...lastRefresh} />}
      </td>
      <td data-title="Run summaries">
        {countOf(summaries.runs, 'run')}
        <Span {...summaries} />
      </td>
      <td data-title="Artifacts">
        {summaries.runs > 0 ? `${formatCount(artifacts.runs)} of ${formatCount(summaries.runs)}` : 'None'}
        <Span {...artifacts} />
      </td>
      <td>
        <div className={styles.reasons}>
          {lastRefresh?.problems.map((problem) => (
            <div key={problem}>{problem}</div>
          ))}
          {gaps.map(({ reason, runs }) => (
            <div key={reason} className={styles.muted}>
              {capitalise(reason)} ({countOf(runs, 'run')})
            </div>
          ))}
        </div>
      </td>
    </tr>
  );
}

function LastRefresh({ status, at }: Attempt): ReactNode {
  return (
    <div className={styles.muted}>
      {attemptLabels[status]} {formatInstant(at)}
    </div>
  );
}

function Span({ span }: Extent): ReactNode {
  return span && <div className={styles.muted}>{[...new Set(span.map(formatDay))].join(' – ')}</div>;
}
