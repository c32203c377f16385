import { bucket, descending, fields, reduce } from './shorthand.js';

const runKey = ['organization', 'repository', 'run'];
const allEvents = { from: 'tools', union: ['domains', 'audits'] };
const allEventsSql = '(FROM tools UNION ALL BY NAME FROM domains UNION ALL BY NAME FROM audits)';

export const detailQueries = [
  {
    name: 'calls-by-conclusion',
    steps: () => [
      {
        from: 'mcp-calls',
        joins: [
          {
            source: 'runs',
            on: runKey.map((field) => ({ left: field, right: field })),
            fields: [{ field: 'run-conclusion', as: 'conclusion' }],
          },
        ],
        aggregate: {
          by: ['mcp-server', 'conclusion'],
          values: [reduce('count', 'run', 'calls'), reduce('mean', 'response-bytes', 'bytes')],
        },
      },
    ],
    sql: () => `
      SELECT "mcp-server", "run-conclusion" AS conclusion, count(run) AS calls, avg("response-bytes") AS bytes
      FROM "mcp-calls" JOIN runs USING (organization, repository, run) GROUP BY ALL`,
  },
  {
    name: 'hourly-tool-events',
    steps: () => [
      {
        from: 'tools',
        compute: [bucket('event-timestamp', 'hour')],
        aggregate: { by: ['hour'], values: [reduce('count', 'event-type', 'events')] },
        'order-by': fields('hour'),
      },
    ],
    sql: () => `
      SELECT date_trunc('hour', "event-timestamp") AS hour, count("event-type") AS events
      FROM tools GROUP BY ALL ORDER BY hour`,
  },
  {
    name: 'response-percentiles',
    steps: () => [
      {
        from: 'mcp-calls',
        aggregate: {
          by: ['mcp-server', 'mcp-tool'],
          values: [reduce('p90', 'response-bytes', 'p90'), reduce('max', 'response-bytes', 'largest')],
        },
      },
    ],
    sql: () => `
      SELECT "mcp-server", "mcp-tool", quantile_cont("response-bytes", 0.9) AS p90, max("response-bytes") AS largest
      FROM "mcp-calls" GROUP BY ALL`,
  },
  {
    name: 'domain-reach',
    steps: () => [
      {
        from: 'domains',
        aggregate: {
          by: ['domain'],
          values: [
            reduce('distinct-count', 'repository', 'repositories'),
            reduce('distinct-count', 'run', 'runs'),
          ],
        },
        'order-by': [descending('runs')],
      },
    ],
    sql: () => `
      SELECT domain, count(DISTINCT repository) AS repositories, count(DISTINCT run) AS runs
      FROM domains GROUP BY ALL ORDER BY runs DESC`,
  },
  {
    name: 'text-search',
    steps: () => [
      {
        ...allEvents,
        filter: { search: { fields: ['event-summary', 'event-type'], query: 'Issue' } },
        aggregate: { by: ['workflow'], values: [reduce('count', 'event-type', 'events')] },
      },
    ],
    sql: () => `
      SELECT workflow, count("event-type") AS events FROM ${allEventsSql}
      WHERE contains(lower("event-summary"), 'issue') OR contains(lower("event-type"), 'issue') GROUP BY ALL`,
  },
  {
    name: 'one-run',
    steps: ({ run }) => [
      {
        ...allEvents,
        filter: { predicates: runKey.map((field) => ({ field, equals: run[field] })) },
        select: fields('event-timestamp', 'event-type', 'event-summary', 'event-status'),
        'order-by': fields('event-timestamp'),
      },
    ],
    sql: ({ run }) => `
      SELECT "event-timestamp", "event-type", "event-summary", "event-status" FROM ${allEventsSql}
      WHERE ${runKey.map((field) => `${field} = '${run[field]}'`).join(' AND ')} ORDER BY "event-timestamp"`,
  },
  {
    name: 'heaviest-runs',
    steps: () => [
      {
        from: 'tools',
        aggregate: {
          by: runKey,
          values: [reduce('sum', 'response-bytes', 'bytes'), reduce('count', 'event-type', 'events')],
        },
        'order-by': [descending('bytes'), { field: 'run' }],
        limit: 20,
      },
    ],
    sql: () => `
      SELECT organization, repository, run, coalesce(sum("response-bytes"), 0) AS bytes, count("event-type") AS events
      FROM tools GROUP BY ALL ORDER BY bytes DESC, run LIMIT 20`,
  },
  {
    name: 'denied-today',
    steps: ({ lastDay }) => [
      {
        from: 'domains',
        filter: {
          predicates: [
            { field: '@time', ...lastDay },
            { field: 'decision', equals: 'denied' },
          ],
        },
        aggregate: { by: ['domain'], values: [reduce('sum', 'request-count', 'requests')] },
        'order-by': [descending('requests')],
      },
    ],
    sql: ({ lastDay }) => `
      SELECT domain, coalesce(sum("request-count"), 0) AS requests FROM domains
      WHERE "observed-at" >= TIMESTAMP '${lastDay.gte}' AND "observed-at" < TIMESTAMP '${lastDay.lt}'
        AND decision = 'denied'
      GROUP BY ALL ORDER BY requests DESC`,
  },
  {
    name: 'latest-calls',
    steps: () => [
      {
        from: 'tools',
        filter: { predicates: [{ field: 'event-type', equals: 'mcp.tool_call' }] },
        select: fields('event-timestamp', 'run', 'mcp-server', 'mcp-tool', 'response-bytes'),
        'order-by': [descending('event-timestamp'), descending('run'), { field: 'response-bytes' }],
        limit: 100,
      },
    ],
    sql: () => `
      SELECT "event-timestamp", run, "mcp-server", "mcp-tool", "response-bytes" FROM tools
      WHERE "event-type" = 'mcp.tool_call' ORDER BY "event-timestamp" DESC, run DESC, "response-bytes" LIMIT 100`,
  },
  {
    name: 'event-mix',
    steps: () => [
      {
        ...allEvents,
        aggregate: { by: ['event-type', 'event-status'], values: [reduce('count', 'run', 'events')] },
      },
    ],
    sql: () => `SELECT "event-type", "event-status", count(run) AS events FROM ${allEventsSql} GROUP BY ALL`,
  },
];
