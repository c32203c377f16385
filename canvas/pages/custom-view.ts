import { Document, isScalar, visit } from 'yaml';
import { inputsOf, type Argument } from '../../engine/query.js';
import { MAX_PREVIEW_ROWS, PREVIEW_PAGE_ID } from '../../validators/limits.js';
import { channelFields } from '../../validators/plan/view-fields.js';
import type { AuthoredQuery, Dashboard, View } from '../../validators/schema/document.js';

type Values = ReadonlyMap<string, string | number | boolean>;

/** Lists whose entries read best on one line each. */
const LISTS_OF_LINES = ['compute', 'predicates', 'values', 'select', 'order-by', 'columns'];

/**
 * A view of a built-in page as a preview of its own. The form's values, or else its defaults, are written into the
 * queries. A preview has a row limit, so it shows the first of the view's rows.
 */
export function customViewText(dashboard: Dashboard, viewId: string, values: Values): string {
  const page = dashboard.pages.find(({ views }) => views.some(({ id }) => id === viewId));
  if (!page) throw new Error(`No built-in page has a view "${viewId}".`);
  const view = page.views.find(({ id }) => id === viewId)!;
  const filled = new Map([
    ...(page.form?.fields ?? []).map((field) => [field.id, field.default] as const),
    ...values,
  ]);
  const queries = queriesBehind(view, dashboard).map((query) => ({
    ...withValues(query, filled),
    limit: query.name === view.data.source ? MAX_PREVIEW_ROWS : query.limit,
  }));
  const used = new Set(channelFields(view).map(({ unit }) => unit));
  const units = Object.entries(dashboard.units ?? {}).filter(([name]) => used.has(name));
  const data = { ...view.data, limit: MAX_PREVIEW_ROWS };
  return asYaml({
    'language-version': '0.1.0',
    dashboard: {
      id: view.id,
      title: view.title,
      units: units.length > 0 ? Object.fromEntries(units) : undefined,
      queries,
      pages: [
        {
          id: PREVIEW_PAGE_ID,
          kind: 'custom',
          views: [{ ...view, data, locked: undefined, 'lazy-list': undefined }],
        },
      ],
    },
  });
}

/** Queries read only earlier ones, so one pass from the end finds them all. */
function queriesBehind(view: View, { queries = [] }: Dashboard): AuthoredQuery[] {
  const needed = new Set([view.data.source]);
  for (const query of queries.toReversed()) {
    if (needed.has(query.name)) for (const input of inputsOf(query)) needed.add(input);
  }
  return queries.filter(({ name }) => needed.has(name));
}

function withValues(query: AuthoredQuery, values: Values): AuthoredQuery {
  const fill = (argument: Argument): Argument =>
    'parameter' in argument ? { value: values.get(argument.parameter)! } : argument;
  const compute = query.compute?.map((entry) => ({ ...entry, args: entry.args.map(fill) }));
  return { ...query, parameters: undefined, compute };
}

function asYaml(content: object): string {
  const document = new Document(content, { aliasDuplicateObjects: false });
  visit(document, {
    Collection(_key, node, path) {
      const pair = path.at(-2);
      const isLine =
        pair && 'key' in pair && isScalar(pair.key) && LISTS_OF_LINES.includes(String(pair.key.value));
      if (
        isLine ||
        node.items.every((item) => isScalar(item) || isScalar((item as { value?: unknown }).value))
      )
        node.flow = true;
    },
  });
  return document.toString({ lineWidth: 0, singleQuote: true });
}
