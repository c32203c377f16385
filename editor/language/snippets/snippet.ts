export interface Snippet {
  readonly label: string;
  readonly description?: string;
  /**
   * The mappings to insert, as YAML: one, or several items of a list. `«text»` is a placeholder, all those with the
   * same text change together, and `«»` is a stop with no text.
   */
  readonly mappings: readonly string[];
}
