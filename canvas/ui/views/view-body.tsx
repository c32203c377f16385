import type { ReactElement } from 'react';
import type { View } from '../../../validators/schema/document.js';
import type { Drawing } from '../../marks/drawing.js';
import { Chart } from './chart/chart.js';
import { List } from './list.js';
import { Metric } from './metric.js';
import { State } from './state.js';
import { InteractiveTable } from './table/interactive-table.js';
import { PlainTable } from './table/plain-table.js';
import { TreeGrid } from './table/tree-grid.js';

interface ViewBodyProps {
  drawing: Drawing;
  view: View;
  onRetry(): void;
}

export function ViewBody({ drawing, view, onRetry }: ViewBodyProps): ReactElement {
  const { title } = drawing;
  switch (drawing.kind) {
    case 'metric':
      return <Metric metric={drawing} />;
    case 'list':
      return <List list={drawing} />;
    case 'chart':
      return <Chart chart={drawing.chart} title={title} />;
    case 'state':
      return <State state={drawing} title={title} isCompact={view.mark === 'metric'} onRetry={onRetry} />;
    case 'table':
      if (view.tree) return <TreeGrid table={drawing} title={title} />;
      if (view.controls === 'static' || view.controls === 'filter-only') {
        return <PlainTable table={drawing} title={title} scrolls={view.controls === 'filter-only'} />;
      }
      return (
        <InteractiveTable
          // Sorting and filters go by a column's position, so they end when the columns change.
          key={drawing.columns.map((column) => column.title).join()}
          table={drawing}
          title={title}
          showsSummaries={view['column-summaries'] ?? true}
        />
      );
  }
}
