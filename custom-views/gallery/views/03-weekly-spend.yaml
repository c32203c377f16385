language-version: '0.1.0'
dashboard:
  id: weekly-spend
  title: Spend by repository and week
  description: Is spending rising, and in which repositories?
  defaults:
    time: { range: 12w }
  units:
    credits: { name: AI credits, symbol: AIC, significant: 1 }
  queries:
    - name: ranks
      subject: Each repository's rank by credits spent.
      from: runs
      aggregate:
        by: [repository]
        values: [{ field: aic-total, reducer: sum, as: aic }]
      window:
        - { operation: row-number, field: aic, as: rank, order-by: [{ field: aic, direction: desc }] }
    - name: weekly
      subject: Credits by week for the seven costliest repositories, and for the rest together.
      from: runs
      joins:
        - source: ranks
          on: [{ left: repository, right: repository }]
          fields: [{ field: rank, as: rank }]
      compute:
        # Folding the rest into one series keeps the weekly totals whole within the limit.
        - { as: is-minor, function: greater-than, args: [{ field: rank }, { value: 7 }] }
        - as: series
          function: if
          args: [{ field: is-minor }, { value: All others }, { field: repository }]
        # A time axis needs a temporal name, such as date.
        - { as: date, function: date-bucket, args: [{ field: started-at }, { value: week }] }
      aggregate:
        by: [date, series]
        values: [{ field: aic-total, reducer: sum, as: aic }]
      order-by: [{ field: date, direction: desc }]
      limit: 200
  pages:
    - id: query-preview
      kind: custom
      views:
        - id: weeks
          title: Credits by week
          mark: chart
          chart: bar
          data: { source: weekly, limit: 200 }
          encoding:
            x: { field: date, time-unit: week, title: Started }
            y: { field: aic, title: Credits, unit: credits }
            color: { field: series, title: Repository }
