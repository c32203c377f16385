language-version: '0.1.0'
dashboard:
  id: model-mix
  title: Model mix
  description: Which models do the runs, and which get the credits?
  defaults:
    time: { range: 30d }
  units:
    credits: { name: AI credits, symbol: AIC, significant: 1 }
  queries:
    # resolved-model is the model that answered; requested-model may be an alias.
    # Runs that do not say form a group of their own, which is drawn as unknown.
    - name: by-model
      subject: Runs and credits by the model that answered.
      from: runs
      aggregate:
        by: [resolved-model]
        values:
          - { field: id, reducer: count, as: run-count }
          - { field: aic-total, reducer: sum, as: aic }
      order-by: [{ field: run-count, direction: desc }]
      limit: 20
    - name: daily
      subject: Credits by day and model.
      from: runs
      filter:
        predicates: [{ field: aic-total, gte: 0 }]
      compute:
        - { as: date, function: date-bucket, args: [{ field: started-at }, { value: day }] }
      aggregate:
        by: [date, resolved-model]
        values: [{ field: aic-total, reducer: sum, as: aic }]
      order-by: [{ field: date, direction: desc }]
      limit: 200
  pages:
    - id: query-preview
      kind: custom
      views:
        - id: runs
          title: Runs by model
          mark: chart
          chart: horizontal-bar
          layout: half
          data: { source: by-model, limit: 20, order-by: [{ field: run-count, direction: desc }] }
          encoding:
            x: { field: resolved-model, title: Model }
            y: { field: run-count, title: Runs }
        - id: credits
          title: Credits by model
          mark: chart
          chart: horizontal-bar
          layout: half
          data: { source: by-model, limit: 20, order-by: [{ field: aic, direction: desc }] }
          encoding:
            x: { field: resolved-model, title: Model }
            y: { field: aic, title: Credits, unit: credits }
        - id: days
          title: Measured credits by day
          mark: chart
          chart: bar
          data: { source: daily, limit: 200, time: { range: 3w } }
          encoding:
            x: { field: date, time-unit: day, title: Started }
            y: { field: aic, title: Credits, unit: credits }
            color: { field: resolved-model, title: Model }
