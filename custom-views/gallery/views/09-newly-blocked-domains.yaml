language-version: '0.1.0'
dashboard:
  id: newly-blocked-domains
  title: Newly blocked domains
  description: Which domains did the firewall start to block lately?
  queries:
    - name: first-blocks
      subject: When each domain was first blocked, and how often since.
      from: domains
      # Within a window, everything would seem to be first seen at its start.
      time: { range: all }
      # A blocked request is "denied".
      filter:
        predicates: [{ field: decision, equals: denied }]
      compute:
        - { as: ms, function: timestamp, args: [{ field: observed-at }] }
      aggregate:
        by: [domain]
        values:
          - { field: ms, reducer: min, as: first-ms }
          # One row can stand for many requests.
          - { field: request-count, reducer: sum, as: request-count }
          - { field: repository, reducer: distinct-count, as: repositories }
    - name: newest-first
      subject: Blocked domains, the most recently first blocked at the top.
      from: first-blocks
      compute:
        - { as: first-seen-at, function: iso-timestamp, args: [{ field: first-ms }] }
      order-by: [{ field: first-seen-at, direction: desc }]
      limit: 10
    - name: daily-blocks
      subject: Blocked requests by day and domain.
      from: domains
      time: { range: 2w }
      filter:
        predicates: [{ field: decision, equals: denied }]
      compute:
        - { as: date, function: date-bucket, args: [{ field: observed-at }, { value: day }] }
      aggregate:
        by: [date, domain]
        values: [{ field: request-count, reducer: sum, as: request-count }]
      order-by: [{ field: date, direction: desc }]
      limit: 200
  pages:
    - id: query-preview
      kind: custom
      view-mode-control: false
      views:
        - id: domains
          title: Blocked domains, newest first
          description: One that is blocked from the first day with detail may have been blocked before.
          mark: table
          controls: static
          empty-message: No request is known to have been blocked.
          data: { source: newest-first, limit: 10 }
          encoding:
            columns:
              - { field: domain }
              - { field: first-seen-at, title: First blocked, type: temporal }
              - { field: request-count, title: Blocked requests }
              - { field: repositories }
        - id: days
          title: Blocked requests by day
          mark: chart
          chart: bar
          empty-message: No request is known to have been blocked.
          data: { source: daily-blocks, limit: 200 }
          encoding:
            x: { field: date, time-unit: day, title: Day }
            y: { field: request-count, title: Blocked requests }
            color: { field: domain }
