language-version: '0.1.0'
dashboard:
  id: routing-picks
  title: Router picks by task
  description: Which models does the router give easy and hard tasks, and how do its picks fare?
  defaults:
    time: { range: 30d }
  units:
    credits: { name: AI credits, symbol: AIC, significant: 0.01 }
    percent: { name: Percent, symbol: '%', significant: 1 }
  queries:
    - name: picked-runs
      subject: The runs for which the proxy recorded a pick.
      from: routing-aggregates
      filter:
        # A time window keeps a run whose session has no clock; the bound drops it.
        predicates: [{ field: routing-state, equals: selected }, { field: run-clock, gte: 0 }]
    - name: by-task
      subject: Runs by the task's complexity, as the classifier saw it, and by the model picked.
      from: picked-runs
      aggregate:
        by: [routing-complexity, pick-model]
        values: [{ field: routing-run-key, reducer: count, as: run-count }]
      order-by: [{ field: run-count, direction: desc }]
      limit: 100
    # A count skips blanks, so each share divides by the runs that have the evidence for it.
    - name: pick-counts
      subject: What became of the runs of each model and effort.
      from: picked-runs
      aggregate:
        by: [pick]
        values:
          - { field: routing-run-key, reducer: count, as: run-count }
          - { field: deviated-requests, reducer: count, as: flagged }
          - field: routing-run-key
            reducer: count
            as: followed
            filter: { predicates: [{ field: deviated-requests, equals: 0 }] }
          - { field: agent-result, reducer: count, as: ended }
          - field: routing-run-key
            reducer: count
            as: succeeded
            filter: { predicates: [{ field: agent-result, equals: success }] }
          - { field: complete-aic, reducer: median, as: median-aic }
    - name: by-pick
      subject: How often each pick was followed, and its agent job succeeded.
      from: pick-counts
      compute:
        - { as: followed-share, function: quotient, args: [{ field: followed }, { field: flagged }] }
        - { as: success-share, function: quotient, args: [{ field: succeeded }, { field: ended }] }
        - { as: followed-percent, function: product, args: [{ field: followed-share }, { value: 100 }] }
        - { as: success-percent, function: product, args: [{ field: success-share }, { value: 100 }] }
      order-by: [{ field: run-count, direction: desc }]
      limit: 50
  pages:
    - id: query-preview
      kind: custom
      views:
        - id: tasks
          title: Runs by complexity and model
          mark: chart
          chart: bar
          empty-message: No run has a recorded pick.
          data: { source: by-task, limit: 100 }
          encoding:
            x: { field: routing-complexity, title: Complexity }
            y: { field: run-count, title: Runs }
            color: { field: pick-model, title: Model }
        - id: picks
          title: Outcomes by pick
          description: Observational. Each model gets different tasks, so this does not rank the models.
          mark: table
          controls: static
          empty-message: No run has a recorded pick.
          data: { source: by-pick, limit: 50 }
          encoding:
            columns:
              - { field: pick }
              - { field: run-count, title: Runs }
              - { field: followed-percent, title: Followed, unit: percent }
              - { field: success-percent, title: Succeeded, unit: percent }
              - { field: median-aic, title: Median cost, unit: credits }
