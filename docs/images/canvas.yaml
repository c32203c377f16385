language-version: '0.1.0'
dashboard:
  id: credits
  title: Where the credits go
  defaults: { time: { range: 4w } }
  units:
    credits: { name: Credits, symbol: AIC, significant: 1 }
  queries:
    - name: by-workflow
      subject: Credits of each workflow, by repository.
      from: runs
      filter: { predicates: [{ field: aic-total, gte: 0 }] }
      aggregate:
        by: [workflow, repository]
        values:
          - { field: aic-total, reducer: sum, as: aic }
      order-by: [{ field: aic, direction: desc }]
      limit: 100
    - name: by-day
      subject: Credits of each day, by repository.
      from: runs
      filter: { predicates: [{ field: aic-total, gte: 0 }] }
      compute:
        - as: date
          function: date-day
          args: [{ field: started-at }]
      aggregate:
        by: [date, repository]
        values:
          - { field: aic-total, reducer: sum, as: aic }
      order-by: [{ field: date, direction: desc }]
      limit: 200
  pages:
    - id: query-preview
      kind: custom
      views:
        - id: workflows
          title: Credits by workflow, where the cost is known
          mark: chart
          chart: horizontal-bar
          data: { source: by-workflow, limit: 100, order-by: [{ field: aic, direction: desc }] }
          encoding:
            x: { field: workflow, format: workflow-relative-path }
            y: { field: aic, title: Credits, unit: credits }
            color: { field: repository }
        - id: days
          title: Credits by day, where the cost is known
          mark: chart
          chart: area
          data: { source: by-day, limit: 200 }
          encoding:
            x: { field: date, time-unit: day }
            y: { field: aic, title: Credits, unit: credits }
            color: { field: repository }
