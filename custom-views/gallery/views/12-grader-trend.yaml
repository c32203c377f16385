language-version: '0.1.0'
dashboard:
  id: grader-trend
  title: Grader trend
  description: Are the scores that graders give getting better or worse?
  defaults:
    time: { range: 30d }
  units:
    score: { name: Score, symbol: score, significant: 0.01, format: number }
  queries:
    - name: daily-scores
      subject: Each grader's mean score by day.
      from: grader-observations
      compute:
        - { as: date, function: date-bucket, args: [{ field: observed-at }, { value: day }] }
        # Each grader has a scale and a direction of its own, so scores are never mixed.
        - { as: way, function: title-case, args: [{ field: direction }] }
        - { as: better, function: lower, args: [{ field: way }] }
        - { as: panel, function: concat, args: [{ field: grader }, { value: ' · ' }, { field: better }] }
      aggregate:
        by: [panel, date]
        # A mean skips the runs that could not be graded.
        values: [{ field: value, reducer: mean, as: mean-score }]
      order-by: [{ field: date, direction: desc }]
      limit: 200
  pages:
    - id: query-preview
      kind: custom
      views:
        - id: scores
          title: Mean score by day
          description: Graders of one name are taken together across workflows.
          mark: chart
          chart: line
          facet: { field: panel, title: Grader }
          data: { source: daily-scores, limit: 200 }
          encoding:
            x: { field: date, time-unit: day, title: Graded }
            y: { field: mean-score, title: Mean score, unit: score }
