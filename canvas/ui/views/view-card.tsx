import { GraphIcon, TableIcon } from '@primer/octicons-react';
import { IconButton, SkeletonBox } from '@primer/react';
import { type ReactElement, useCallback, useId, useMemo, useState } from 'react';
import type { Send } from '../../../validators/plan/load-view.js';
import type { ViewContext } from '../../../validators/plan/view-context.js';
import type { Dashboard, View } from '../../../validators/schema/document.js';
import type { ChartOptions, Theme } from '../../marks/charts/chart-drawing.js';
import type { Drawing } from '../../marks/drawing.js';
import { viewTitle } from '../../marks/format/titles.js';
import { tableAsCards } from '../../marks/list.js';
import { drawFailure } from '../../marks/state.js';
import { messageOf } from '../message-of.js';
import { ExportMenu } from './export/export-menu.js';
import { FilterBar, useChoices } from './filter-bar.js';
import type { ViewSourceConnection } from './loading/connection.js';
import { type LoadedView, loadForDrawing } from './loading/load-for-drawing.js';
import { useLoaded } from './loading/use-loaded.js';
import { useStable } from './loading/use-stable.js';
import { Notes } from './notes.js';
import { useWidth } from './use-width.js';
import { ViewBody } from './view-body.js';
import styles from './view-card.module.css';

export interface ViewCardProps {
  dashboard: Dashboard;
  view: View;
  context: ViewContext;
  source: ViewSourceConnection;
  theme: Theme;
  headingLevel: 3 | 4;
  showsTableAsCards: boolean;
}

/** One view in its frame: title, controls, drawing and notes. */
export function ViewCard(props: ViewCardProps): ReactElement {
  const { source, theme, context } = props;
  const { dashboard, view } = useStable({ dashboard: props.dashboard, view: props.view }, [
    withoutViews(props.dashboard),
    props.view,
  ]);
  const [choices, setChoices] = useChoices(view);
  const load = useCallback(
    (send: Send) => loadForDrawing(dashboard, view, { ...context, choices }, send),
    [dashboard, view, context, choices],
  );
  const { result: loaded, failure, isLoading, retry } = useLoaded(source, load);
  const shownView = loaded?.view ?? view;

  const [bodyRef, width] = useWidth();
  const drawing = useMemo(
    () => drawOutcome(loaded, failure, { theme, width }),
    [loaded, failure, theme, width],
  );
  const [showsRows, setShowsRows] = useState(false);
  const titleId = useId();
  const Heading = `h${props.headingLevel}` as const;
  const isTitleHidden =
    shownView['show-title'] === false || (shownView.disclosure === 'supplemental' && !shownView.title);

  return (
    <section
      className={styles.card}
      aria-labelledby={titleId}
      aria-busy={isLoading}
      data-view={view.id}
      data-state={drawing ? (drawing.kind === 'state' ? drawing.state : 'ready') : 'loading'}
    >
      <div className={styles.header}>
        <div className={styles.titles}>
          <Heading id={titleId} className={isTitleHidden ? styles.unseen : undefined}>
            {viewTitle(shownView)}
          </Heading>
          {shownView.description && <p>{shownView.description}</p>}
        </div>
        <FilterBar
          view={view}
          options={loaded?.data.filterOptions ?? []}
          choices={choices}
          onChange={setChoices}
        />
        {drawing?.kind === 'chart' && (
          <IconButton
            size="small"
            variant="invisible"
            icon={showsRows ? GraphIcon : TableIcon}
            aria-label={showsRows ? 'Show chart' : 'Show rows'}
            onClick={() => setShowsRows(!showsRows)}
          />
        )}
        {loaded?.data.state === 'ready' && <ExportMenu {...{ loaded, source, theme }} />}
      </div>
      <div ref={bodyRef} className={styles.body}>
        {drawing ? (
          <ViewBody
            drawing={inChosenForm(drawing, showsRows, props.showsTableAsCards)}
            view={shownView}
            onRetry={retry}
          />
        ) : (
          <SkeletonBox height={view.mark === 'metric' ? 48 : 240} />
        )}
      </div>
      <Notes notes={drawing?.notes ?? []} />
    </section>
  );
}

/** An edit to one view must not disturb the others. */
function withoutViews(dashboard: Dashboard): object {
  return { ...dashboard, pages: dashboard.pages.map(({ views, ...page }) => page) };
}

function drawOutcome(
  loaded: LoadedView | undefined,
  failure: string | undefined,
  options: ChartOptions,
): Drawing | undefined {
  const failed = (reason: string): Drawing => ({ title: '', notes: [], ...drawFailure('error', reason) });
  try {
    return failure === undefined ? loaded?.draw(options) : failed(failure);
  } catch (error) {
    return failed(messageOf(error));
  }
}

function inChosenForm(drawing: Drawing, showsRows: boolean, showsTableAsCards: boolean): Drawing {
  if (drawing.kind === 'chart' && showsRows) return { ...drawing, ...drawing.table };
  return drawing.kind === 'table' && showsTableAsCards ? { ...drawing, ...tableAsCards(drawing) } : drawing;
}
