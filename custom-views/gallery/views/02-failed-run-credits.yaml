language-version: '0.1.0'
dashboard:
  id: failed-run-credits
  title: Credits spent on failed runs
  description: How much goes to runs that fail, and where?
  defaults:
    time: { range: 30d }
  units:
    credits: { name: AI credits, symbol: AIC, significant: 0.1 }
    percent: { name: Percent, symbol: '%', significant: 0.1 }
  queries:
    # A query that feeds another has no limit, or it would change that one's answer.
    - name: totals
      subject: Credits spent on all runs, and on those that failed.
      from: runs
      compute:
        # Queries see GitHub's spelling, with underscores.
        - as: failed
          function: equals-any
          args:
            [{ field: run-conclusion }, { value: failure }, { value: timed_out }, { value: startup_failure }]
      aggregate:
        values:
          - { field: aic-total, reducer: sum, as: aic }
          - field: aic-total
            reducer: sum
            as: failed-aic
            filter: { predicates: [{ field: failed, equals: true }] }
    # A query computes before it aggregates, so a ratio of sums takes a second one.
    - name: failed-share
      subject: The share of all credits that went to failed runs.
      from: totals
      compute:
        - { as: share, function: quotient, args: [{ field: failed-aic }, { field: aic }] }
        - { as: failed-percent, function: product, args: [{ field: share }, { value: 100 }] }
      limit: 1
    - name: failed-by-workflow
      subject: Credits spent on each workflow's failed runs.
      from: runs
      filter:
        predicates: [{ field: run-conclusion, in: [failure, timed_out, startup_failure] }]
      compute:
        - { as: path, function: coalesce, args: [{ field: workflow }, { value: unknown }] }
        - { as: label, function: concat, args: [{ field: path }, { value: ' · ' }, { field: repository }] }
      aggregate:
        by: [organization, label]
        values: [{ field: aic-total, reducer: sum, as: aic }]
      order-by: [{ field: aic, direction: desc }]
      limit: 10
  pages:
    - id: query-preview
      kind: custom
      views:
        - id: failed-credits
          title: Spent on failed runs
          mark: metric
          layout: half
          data: { source: failed-share, limit: 1 }
          encoding:
            value: { field: failed-aic, unit: credits }
        - id: share
          title: Share of all credits
          mark: metric
          layout: half
          data: { source: failed-share, limit: 1 }
          encoding:
            value: { field: failed-percent, unit: percent }
        - id: by-workflow
          title: Where failures cost the most
          mark: chart
          chart: horizontal-bar
          empty-message: No run failed.
          data: { source: failed-by-workflow, limit: 10, order-by: [{ field: aic, direction: desc }] }
          encoding:
            x: { field: label, title: Workflow, format: workflow-relative-path }
            y: { field: aic, title: Credits, unit: credits }
