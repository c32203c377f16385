language-version: '0.1.0'
dashboard:
  id: failing-tools
  title: Failing MCP servers and tools
  description: Which MCP servers and tools fail most often?
  defaults:
    time: { range: 7d }
  units:
    percent: { name: Percent, symbol: '%', significant: 0.1 }
  queries:
    - name: tool-results
      subject: Calls with a known result, and failed calls, of each tool.
      from: tools
      # A call is two rows, and its result is on the second. The status
      # "incomplete" means unmeasured, so it is on neither side of the rate.
      filter:
        predicates:
          - { field: event-source, equals: mcp }
          - { field: event-type, equals: tool.execution_complete }
          - { field: event-status, in: [success, failure, error] }
      aggregate:
        by: [mcp-server, mcp-tool]
        values:
          - { field: id, reducer: count, as: tool-calls }
          - field: id
            reducer: count
            as: failed-calls
            filter: { predicates: [{ field: event-status, in: [failure, error] }] }
    - name: servers
      subject: Failed calls of each server.
      from: tool-results
      aggregate:
        by: [mcp-server]
        values: [{ field: failed-calls, reducer: sum, as: failed-calls }]
      order-by: [{ field: failed-calls, direction: desc }]
      limit: 10
    - name: failing-tools
      subject: Tools with failed calls, and their failure rates.
      from: tool-results
      filter:
        predicates: [{ field: failed-calls, gte: 1 }]
      compute:
        - { as: share, function: quotient, args: [{ field: failed-calls }, { field: tool-calls }] }
        - { as: rate, function: product, args: [{ field: share }, { value: 100 }] }
      order-by: [{ field: failed-calls, direction: desc }]
      limit: 12
  pages:
    - id: query-preview
      kind: custom
      view-mode-control: false
      views:
        - id: servers
          title: Failed calls by server
          mark: chart
          chart: horizontal-bar
          empty-message: No call has a known result.
          data: { source: servers, limit: 10, order-by: [{ field: failed-calls, direction: desc }] }
          encoding:
            x: { field: mcp-server, title: Server }
            y: { field: failed-calls, title: Failed calls }
        - id: tools
          title: Failure rate by tool
          mark: table
          controls: static
          empty-message: No call is known to have failed.
          data: { source: failing-tools, limit: 12 }
          encoding:
            columns:
              - { field: mcp-server, title: Server }
              - { field: mcp-tool, title: Tool }
              - { field: rate, title: Failure rate, unit: percent }
              - { field: failed-calls, title: Failed }
              - { field: tool-calls, title: Calls with a result }
