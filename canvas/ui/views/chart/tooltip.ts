import type { Item, TooltipHandler } from 'vega';
import { Handler } from 'vega-tooltip';
import './tooltip.css';

/** Vega's own format would take an entry named `image` for an address to fetch. */
function formatTooltip(value: unknown, escape: (text: unknown) => string): string {
  if (typeof value !== 'object' || value === null) return escape(value);
  const rows = Object.entries(value).map(
    ([name, text]) => `<tr><th>${escape(name)}</th><td>${escape(text)}</td></tr>`,
  );
  return `<table>${rows.join('')}</table>`;
}

export const tooltip: TooltipHandler = new Handler({
  id: 'chart-tooltip',
  disableDefaultStyle: true,
  formatTooltip,
}).call;

/** Shows a mark's tooltip as if the pointer were on it. */
export function showTooltipAt(element: Element, item: Item & { tooltip?: unknown }): void {
  const { x, y, width, height } = element.getBoundingClientRect();
  tooltip(
    undefined,
    new MouseEvent('mouseover', { clientX: x + width / 2, clientY: y + height / 2 }),
    item,
    item.tooltip,
  );
}

export function hideTooltip(): void {
  document.getElementById('chart-tooltip')?.classList.remove('visible');
}

document.addEventListener('keydown', ({ key }) => key === 'Escape' && hideTooltip());
