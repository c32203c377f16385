/** A document that the validator has accepted, as authored: no default is filled in. */
import type { Json, Query } from '../../engine/query.js';

export type FieldType = 'nominal' | 'ordinal' | 'quantitative' | 'temporal';
export type ViewAggregate = 'none' | 'count' | 'distinct-count' | 'sum' | 'mean' | 'min' | 'max';
export type TimeUnit = 'hour' | 'day' | 'week' | 'month';
export type FieldFormat =
  | 'human-friendly-timestamp'
  | 'workflow-relative-path'
  | 'workflow-identity-label'
  | 'workflow-run-url'
  | 'shortened-url';
export type FieldDisplay =
  | 'text'
  | 'label'
  | 'ref'
  | 'digest'
  | 'status'
  | 'grader-status'
  | 'mode'
  | 'active-state'
  | 'run-link'
  | 'repository-link'
  | 'workflow-link'
  | 'evidence-link'
  | 'outcome-link';

export interface FieldDefinition {
  field: string;
  type?: FieldType;
  aggregate?: ViewAggregate;
  as?: string;
  'time-unit'?: TimeUnit;
  title?: string;
  unit?: string;
  format?: FieldFormat;
  display?: FieldDisplay;
  filter?: boolean;
}

export interface FacetField {
  field: string;
  type?: 'nominal' | 'ordinal';
  title?: string;
  format?: 'workflow-relative-path' | 'workflow-identity-label';
}

export interface Encoding {
  value?: FieldDefinition;
  columns?: FieldDefinition[];
  x?: FieldDefinition;
  y?: FieldDefinition | FieldDefinition[];
  color?: FieldDefinition;
  section?: FieldDefinition;
  weight?: FieldDefinition;
  reference?: FieldDefinition;
  href?: FieldDefinition;
  facet?: FacetField;
  row?: FacetField;
  column?: FacetField;
}

export type ChartType =
  | 'area'
  | 'bar'
  | 'dot'
  | 'heatmap'
  | 'histogram'
  | 'horizontal-bar'
  | 'line'
  | 'pie'
  | 'scatter'
  | 'swimlane'
  | 'treemap';

export interface LayerEncoding {
  x?: FieldDefinition;
  y?: FieldDefinition;
  color?: FieldDefinition;
  href?: FieldDefinition;
}

/** A leaf has `chart`, a group has `layer`. */
export interface Layer {
  chart?: 'area' | 'bar' | 'line' | 'dot' | 'rule';
  encoding?: LayerEncoding;
  layer?: Layer[];
}

export interface Scope {
  organizations?: string[];
  repositories?: string[];
  workflows?: string[];
}

export interface TimeWindow {
  range?: string;
  start?: string;
  end?: string;
}

export type Filters = Partial<Record<string, string | string[]>>;

export interface Defaults {
  scope?: Scope;
  time?: TimeWindow;
  filters?: Filters;
}

export interface ViewSource extends Defaults {
  source: string;
  limit?: number;
  'order-by'?: { field: string; direction: 'asc' | 'desc' }[];
  'query-context'?: boolean;
  'source-metadata'?: Record<string, Json>;
  arguments?: { name: string; field: string }[];
  'route-field'?: string;
  'partial-source'?: string;
}

export interface FilterGroup {
  label: string;
  field: string;
  source: string;
  'value-field': string;
  'label-field'?: string;
}

export interface FilterControl {
  id: string;
  label: string;
  groups: FilterGroup[];
}

export interface Annotations {
  subject?: string;
  objective?: string;
  acceptance?: string;
}

export type DataMark = 'metric' | 'table' | 'list' | 'chart';

/** A view of a preview, which always has a data mark. */
export interface View extends Annotations {
  id: string;
  mark: DataMark;
  title?: string;
  description?: string;
  'show-title'?: boolean;
  locked?: boolean;
  layout?: 'full' | 'full-view' | 'half' | 'third' | 'horizontal';
  disclosure?: 'essential' | 'supplemental';
  'disclosure-label'?: string;
  'empty-message'?: string;
  data: ViewSource;
  /** On a layered chart, what the layers inherit; `{}` when the author wrote none. */
  encoding: Encoding;
  metric?: {
    style: 'card';
    icon: string;
    tone: 'attention' | 'danger' | 'neutral' | 'review';
    'navigation-page': string;
    animate?: 'number';
  };
  controls?: 'interactive' | 'filter-only' | 'static';
  'column-summaries'?: boolean;
  tree?: { 'id-field': string; 'parent-field': string };
  list?: {
    style: 'cards' | 'issues' | 'entity-cards';
    icon: string;
    layout?: 'rows' | 'grid';
    card?: string;
    appearance?: 'grouped' | 'marketplace';
  };
  'filter-bar'?: { filters: FilterControl[] };
  chart?: ChartType;
  facet?: FacetField | { row?: FacetField; column?: FacetField };
  columns?: number;
  scatter?: { cluster?: boolean };
  treemap?: { method?: 'squarify' | 'binary' | 'slicedice'; ratio?: number; padding?: number };
  layer?: Layer[];
  resolve?: { scale: { y: 'shared' | 'independent' } };
}

export interface Section {
  id: string;
  layout: 'full' | 'wide' | 'narrow' | 'horizontal';
  views: string[];
  title?: string;
  description?: string;
  'count-source'?: string;
  'count-sources'?: string[];
  'count-field'?: string;
  'count-label'?: string;
}

export interface Page extends Annotations {
  id: string;
  kind: 'custom';
  views: View[];
  sections?: Section[];
  title?: string;
  description?: string;
  intent?: string;
  icon?: string;
  'navigation-label'?: string;
  'filter-bar'?: boolean;
  'view-mode-control'?: boolean;
}

export interface Unit {
  name: string;
  symbol: string;
  significant: number;
  format?: 'number' | 'duration' | 'usd' | 'aicc' | 'bytes' | 'compact-number';
}

export interface CardTemplate {
  id: string;
  icon: string;
  title: FieldDefinition;
  subtitle?: FieldDefinition;
  labels: FieldDefinition[];
  details: FieldDefinition[];
  'icon-field'?: string;
  status?: { field: string; 'fallback-field'?: string; title?: string };
  timing?: (FieldDefinition & { icon: string })[];
  'detail-labels'?: 'hidden' | 'visible';
}

/** A query as written. `time` and `parameters` are resolved by the plan, and never reach the engine. */
export interface AuthoredQuery extends Query, Annotations {
  subject: string;
  description?: string;
  time?: TimeWindow;
  parameters?: { name: string; type: 'number' | 'string' | 'boolean' }[];
}

export interface Dashboard {
  id: string;
  title: string;
  description?: string;
  /** A preview has exactly one. */
  pages: Page[];
  queries?: AuthoredQuery[];
  defaults?: Defaults;
  /** Keyed by the author's names, so look a unit up with `Object.hasOwn`. */
  units?: Record<string, Unit>;
  'card-templates'?: CardTemplate[];
  'github-url-base'?: string;
  repository?: string;
  horizon?: { label: string; tooltip: { label: string; description: string; icon?: string } };
}

export interface DashboardDocument {
  'language-version': '0.1.0';
  dashboard: Dashboard;
}
