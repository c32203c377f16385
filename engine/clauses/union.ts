import type { Column, Rows } from '../columns/column.js';
import { concatenate } from '../columns/concatenate.js';
import { newIntegers, rememberForRequest } from '../columns/execution.js';
import { gather, isSparse } from '../columns/gather.js';
import { membersOf, rowsOfGroup } from '../columns/groups.js';
import { requireRowLimit, type Table } from '../columns/table.js';

export function applyUnion(branches: readonly Table[]): Table {
  const rowCount = branches.reduce((sum, branch) => sum + branch.rowCount, 0);
  requireRowLimit(rowCount, 'The union');
  return {
    rowCount,
    fields: () => [...new Set(branches.flatMap((branch) => branch.fields()))],
    has: (field) => branches.some((branch) => branch.has(field)),
    read: (field, rows) =>
      rows && isSparse(rows.length, rowCount)
        ? readFew(branches, field, rows)
        : gather(concatenate(branches.map((branch) => branch.read(field))), rows),
  };
}

function readFew(branches: readonly Table[], field: string, rows: Rows): Column {
  const { byBranch, places } = rememberForRequest([branches, rows], 'split', () => split(branches, rows));
  return gather(concatenate(branches.map((branch, index) => branch.read(field, byBranch[index]))), places);
}

/** Each branch's own rows among `rows`, and where each of `rows` lands when those are put end to end. */
function split(branches: readonly Table[], rows: Rows): { byBranch: Rows[]; places: Rows } {
  const branchOf = newIntegers(rows.length);
  const ownRow = rows.map((row, index) => {
    while (row >= branches[branchOf[index]!]!.rowCount) row -= branches[branchOf[index]!++]!.rowCount;
    return row;
  });
  const members = membersOf({ ids: branchOf, count: branches.length });
  const places = newIntegers(rows.length);
  members.rows.forEach((index, place) => (places[index] = place));
  return {
    places,
    byBranch: branches.map((_, id) => rowsOfGroup(members, id).map((index) => ownRow[index]!)),
  };
}
