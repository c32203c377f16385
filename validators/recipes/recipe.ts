/** An idiom for something that the language cannot say in one clause. */
export interface Recipe {
  readonly title: string;
  /** When to reach for it, and what it guards against. */
  readonly use: string;
  /** Items for `dashboard.queries`, as YAML. They read only tables and each other, and a view reads the last. */
  readonly queries: string;
}
