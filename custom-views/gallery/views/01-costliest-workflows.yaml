language-version: '0.1.0'
dashboard:
  id: costliest-workflows
  title: Costliest workflows
  description: Which workflows spend the most, and what does a typical run cost?
  defaults:
    time: { range: 30d }
  units:
    credits: { name: AI credits, symbol: AIC, significant: 0.1 }
  queries:
    - name: workflow-costs
      subject: Credits spent by each workflow of each repository.
      from: runs
      compute:
        # Workflow names repeat across repositories, so the label has both.
        - { as: path, function: coalesce, args: [{ field: workflow }, { value: unknown }] }
        - { as: label, function: concat, args: [{ field: path }, { value: ' · ' }, { field: repository }] }
      aggregate:
        by: [organization, label]
        values:
          - { field: aic-total, reducer: sum, as: aic }
          - { field: aic-total, reducer: median, as: median-aic }
          - { field: id, reducer: count, as: run-count }
          # A count skips blanks: these are the runs whose cost is known.
          - { field: aic-total, reducer: count, as: measured }
      order-by: [{ field: aic, direction: desc }]
      limit: 10
  pages:
    - id: query-preview
      kind: custom
      view-mode-control: false
      views:
        - id: ranking
          title: Credits spent
          mark: chart
          chart: horizontal-bar
          data: { source: workflow-costs, limit: 10, order-by: [{ field: aic, direction: desc }] }
          encoding:
            x: { field: label, title: Workflow, format: workflow-relative-path }
            y: { field: aic, title: Credits, unit: credits }
        - id: per-run
          title: Many runs, or costly ones?
          mark: table
          controls: static
          data: { source: workflow-costs, limit: 10 }
          encoding:
            columns:
              - { field: label, title: Workflow, format: workflow-relative-path }
              - { field: median-aic, title: Median run, unit: credits }
              - { field: run-count, title: Runs }
              - { field: measured, title: With a known cost }
              - { field: aic, title: Total, unit: credits }
