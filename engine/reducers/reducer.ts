import type { Column } from '../columns/column.js';
import type { Groups } from '../columns/groups.js';

export interface Reducer {
  readonly description: string;
  /** Whether it reads its field as numbers, and so is of no use on text or times. */
  readonly numeric: boolean;
  /** `argument` when the result is one of the field's values. */
  readonly returns: 'number' | 'text' | 'list' | 'object' | 'argument';
  /** One value for each group. */
  reduce(column: Column, groups: Groups): Column;
}
