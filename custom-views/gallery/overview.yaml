# Change anything: the view redraws as you type.
language-version: '0.1.0'
dashboard:
  id: overview # names the saved file
  title: Overview
  units:
    credits: { name: AI credits, symbol: AIC, significant: 0.1 }

  # A query reads a source or an earlier query.
  # One that a view draws needs a limit, at most 200.
  queries:
    - name: named-runs
      subject: Every run, with its workflow's name.
      from: runs
      joins:
        - source: overview-runs
          type: left
          on: [{ left: id, right: id }]
          fields: [{ field: workflow-name, as: workflow-name }]
      compute:
        # Workflow names repeat across repositories.
        - as: workflow-label
          function: concat
          args:
            - field: workflow-name
            - value: ' · '
            - field: repository

    - name: totals
      subject: Runs, failures and credits in all.
      from: runs
      aggregate:
        values:
          - { field: id, reducer: count, as: run-count }
          - { field: aic-total, reducer: sum, as: aic }
          - field: id
            reducer: count
            as: failed-runs
            filter:
              predicates:
                - field: run-conclusion
                  in: [failure, timed_out, startup_failure]
      limit: 1

    - name: workflow-costs
      subject: Credits spent by each workflow.
      from: named-runs
      aggregate:
        by: [organization, workflow-label]
        values: [{ field: aic-total, reducer: sum, as: aic }]
      order-by: [{ field: aic, direction: desc }]
      limit: 10

    - name: daily-costs
      subject: Credits spent each day.
      from: runs
      compute:
        - as: date
          function: date-bucket
          args: [{ field: started-at }, { value: day }]
      aggregate:
        by: [date]
        values: [{ field: aic-total, reducer: sum, as: aic }]
      order-by: [{ field: date, direction: desc }]
      limit: 90

    - name: recent-runs
      subject: The newest runs.
      from: named-runs
      order-by: [{ field: started-at, direction: desc }]
      limit: 10

  pages:
    - id: query-preview
      kind: custom
      description: What your agentic workflows cost, and how their latest runs ended.
      view-mode-control: false # charts and tables together
      views:
        - id: credits
          title: Credits spent
          mark: metric
          layout: third
          data: { source: totals, limit: 1 }
          encoding:
            value: { field: aic, unit: credits }

        - id: runs
          title: Runs
          mark: metric
          layout: third
          data: { source: totals, limit: 1 }
          encoding:
            value: { field: run-count }

        - id: failures
          title: Failed runs
          mark: metric
          layout: third
          data: { source: totals, limit: 1 }
          encoding:
            value: { field: failed-runs }

        - id: cost-by-workflow
          title: Costliest workflows
          mark: chart
          chart: horizontal-bar
          layout: half
          data:
            source: workflow-costs
            limit: 10
            order-by: [{ field: aic, direction: desc }]
          encoding:
            x: { field: workflow-label, type: nominal, title: Workflow }
            y: { field: aic, type: quantitative, title: Credits, unit: credits }

        - id: cost-by-day
          title: Credits by day
          mark: chart
          chart: bar
          layout: half
          data: { source: daily-costs, limit: 90 }
          encoding:
            x: { field: date, type: temporal, time-unit: day, title: Started }
            y: { field: aic, type: quantitative, title: Credits, unit: credits }

        - id: recent-runs
          title: Recent runs
          mark: table
          controls: static
          data: { source: recent-runs, limit: 10 }
          encoding:
            columns:
              - { field: run, display: run-link }
              - { field: workflow-label, title: Workflow }
              - { field: run-conclusion, title: Result, display: status }
              - { field: aic-total, title: Credits, unit: credits }
              - field: started-at
                title: Started
                format: human-friendly-timestamp
