import { buildColumn, type Column, valueAt } from '../columns/column.js';
import { checkpointEvery } from '../columns/execution.js';
import { type Groups, membersOf, rowsOfGroup } from '../columns/groups.js';
import type { Value } from '../query.js';
import { isBlank } from '../values/index.js';

export interface Reducer {
  readonly description: string;
  /** Whether it reads its field as numbers, and so is of no use on text or times. */
  readonly numeric: boolean;
  /** `argument` when the result is one of the field's values. */
  readonly returns: 'number' | 'text' | 'list' | 'object' | 'argument';
  /** One value for each group. */
  reduce(column: Column, groups: Groups): Column;
}

/** For reducers that are clearer over a list: `reduce` gets each group's values, without the blanks. */
export function reduceLists(column: Column, groups: Groups, reduce: (values: Value[]) => Value): Column {
  const members = membersOf(groups);
  return buildColumn(groups.count, (id) => {
    const values: Value[] = [];
    for (const row of rowsOfGroup(members, id)) {
      checkpointEvery(row);
      const value = valueAt(column, row);
      if (!isBlank(value)) values.push(value);
    }
    return reduce(values);
  });
}
