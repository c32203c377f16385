/** Finding what is not there. */
import type { Recipe } from './recipe.js';

export const absenceRecipes: readonly Recipe[] = [
  {
    title: 'All but some values',
    use: 'A filter has no "not". Compute the test in one query, and keep false in the next. Listing unknown also leaves out the runs that have not finished.',
    queries: `\
- name: judged-runs
  subject: Every run, and whether its ending is harmless.
  from: runs
  compute:
    - as: harmless
      function: equals-any
      args: [{ field: run-conclusion }, { value: success }, { value: skipped }, { value: unknown }]
- name: troubled-runs
  subject: Finished runs that neither succeeded nor were skipped.
  from: judged-runs
  filter: { predicates: [{ field: harmless, equals: false }] }
  order-by: [{ field: started-at, direction: desc }]
  limit: 100`,
  },
  {
    title: 'Rows without a match',
    use: 'To find what another source lacks, reduce that source to one row for each key and left-join it. A joined field equals unknown where nothing matched.',
    queries: `\
- name: active-repositories
  subject: Repositories that have a run.
  from: runs
  aggregate:
    by: [organization, repository]
    values: [{ field: id, reducer: count, as: run-count }]
- name: unused-repositories
  subject: Repositories without any run.
  from: repositories
  joins:
    - source: active-repositories
      type: left
      on: [{ left: organization, right: organization }, { left: repository, right: repository }]
      fields: [{ field: run-count, as: run-count }]
  filter: { predicates: [{ field: run-count, equals: unknown }] }
  select: [{ field: organization }, { field: repository }]
  order-by: [{ field: repository, direction: asc }]
  limit: 100`,
  },
  {
    title: 'None, as opposed to not collected',
    use: 'A run without detail may only have outlived it. Count outputs where tool or firewall rows prove that detail was kept. An issue belongs to the last run that touched it, so read the result as candidates.',
    queries: `\
- name: outputs-by-run
  subject: How much detail, and how many outputs, each run has.
  from: issues
  union: [audits, tools, domains]
  aggregate:
    by: [organization, repository, workflow, run, run-conclusion]
    values:
      - field: id
        reducer: count
        as: detail-rows
        filter: { predicates: [{ field: event-source, in: [mcp, firewall] }] }
      - field: id
        reducer: count
        as: output-count
        filter:
          predicates:
            - { field: event-type, equals: safe_output.result }
            - { field: event-status, equals: created }
- name: runs-without-output
  subject: Successful runs whose detail shows no output.
  from: outputs-by-run
  filter:
    predicates:
      - { field: run-conclusion, equals: success }
      - { field: detail-rows, gte: 1 }
      - { field: output-count, equals: 0 }
  order-by: [{ field: run, direction: desc }]
  limit: 100`,
  },
];
