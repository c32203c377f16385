language-version: '0.1.0'
dashboard:
  id: cache-use
  title: Cache use by engine
  description: How many tokens does each engine read from its prompt cache, and write to it?
  defaults:
    time: { range: 30d }
  units:
    tokens: { name: Tokens, symbol: tokens, significant: 1, format: compact-number }
  queries:
    # Some providers count cache reads inside input-tokens and others apart. No one
    # formula for a hit rate suits both, so the classes are neither added nor divided.
    - name: tokens-by-engine
      subject: Mean tokens of each class in a run, by engine.
      from: runs
      # A bound drops blanks: these are the runs that report their cache use.
      filter:
        predicates: [{ field: cache-read-tokens, gte: 0 }]
      aggregate:
        by: [engine]
        values:
          - { field: id, reducer: count, as: run-count }
          - { field: cache-read-tokens, reducer: mean, as: cache-reads }
          - { field: cache-write-tokens, reducer: mean, as: cache-writes }
          - { field: input-tokens, reducer: mean, as: input }
          - { field: output-tokens, reducer: mean, as: output }
      order-by: [{ field: cache-reads, direction: desc }]
      limit: 20
  pages:
    - id: query-preview
      kind: custom
      view-mode-control: false
      views:
        - id: reads
          title: Tokens read from the cache in an average run
          mark: chart
          chart: horizontal-bar
          empty-message: No run reports its cache use.
          data: { source: tokens-by-engine, limit: 20, order-by: [{ field: cache-reads, direction: desc }] }
          encoding:
            x: { field: engine }
            y: { field: cache-reads, title: Tokens, unit: tokens }
        - id: classes
          title: Tokens of each class in an average run
          description: Some engines count cache reads as input too, so compare input only within an engine.
          mark: table
          controls: static
          empty-message: No run reports its cache use.
          data: { source: tokens-by-engine, limit: 20 }
          encoding:
            columns:
              - { field: engine }
              - { field: run-count, title: Runs measured }
              - { field: cache-reads, title: Cache reads, unit: tokens }
              - { field: cache-writes, title: Cache writes, unit: tokens }
              - { field: input, unit: tokens }
              - { field: output, unit: tokens }
