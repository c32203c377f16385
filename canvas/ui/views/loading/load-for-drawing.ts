import { loadView, type Send } from '../../../../validators/plan/load-view.js';
import type { ViewContext } from '../../../../validators/plan/view-context.js';
import type { ViewData } from '../../../../validators/plan/view-data.js';
import type { Dashboard, View } from '../../../../validators/schema/document.js';
import type { ChartOptions } from '../../../marks/charts/chart-drawing.js';
import { drawTextView } from '../../../marks/draw-text-view.js';
import type { Drawing } from '../../../marks/drawing.js';

/** Data together with the view that it was asked for, so that an edited view is never drawn over older rows. */
export interface LoadedView {
  dashboard: Dashboard;
  view: View;
  context: ViewContext;
  data: ViewData;
  draw(options: ChartOptions): Drawing;
}

export async function loadForDrawing(
  dashboard: Dashboard,
  view: View,
  context: ViewContext,
  send: Send,
): Promise<LoadedView> {
  const [data, charts] = await Promise.all([
    loadView(dashboard, view, context, send),
    // Vega is most of the page's weight, so it comes with the first chart, while that chart's query runs.
    view.mark === 'chart' ? import('../../../marks/draw-view.js') : undefined,
  ]);
  const drawView = charts?.drawView ?? drawTextView;
  const now = Date.now();
  return {
    dashboard,
    view,
    context,
    data,
    draw: (options) => drawView(dashboard, view, data, { ...options, now }),
  };
}
