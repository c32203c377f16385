import { bucket, descending, fields, reduce } from './shorthand.js';

const failures = ['failure', 'timed_out', 'startup_failure'];
const isFailure = `"run-conclusion" IN ('${failures.join("', '")}')`;
const failed = { predicates: [{ field: 'run-conclusion', in: failures }] };
const workflowKey = ['organization', 'repository', 'workflow'];

export const runQueries = [
  {
    name: 'costliest-workflows',
    steps: () => [
      {
        from: 'runs',
        aggregate: {
          by: workflowKey,
          values: [reduce('sum', 'aic-total', 'cost'), reduce('count', 'run', 'runs')],
        },
        'order-by': [descending('cost')],
        limit: 20,
      },
    ],
    sql: () => `
      SELECT organization, repository, workflow, coalesce(sum("aic-total"), 0) AS cost, count(run) AS runs
      FROM runs GROUP BY ALL ORDER BY cost DESC LIMIT 20`,
  },
  {
    name: 'daily-runs',
    steps: () => [
      {
        from: 'runs',
        compute: [bucket('started-at', 'day')],
        aggregate: { by: ['day', 'run-conclusion'], values: [reduce('count', 'run', 'runs')] },
        'order-by': fields('day'),
      },
    ],
    sql: () => `
      SELECT date_trunc('day', "started-at") AS day, "run-conclusion", count(run) AS runs
      FROM runs GROUP BY ALL ORDER BY day`,
  },
  {
    name: 'cost-percentiles',
    steps: () => [
      {
        from: 'runs',
        aggregate: {
          by: ['resolved-model'],
          values: [reduce('median', 'aic-total', 'median'), reduce('p95', 'aic-total', 'p95')],
        },
      },
    ],
    sql: () => `
      SELECT "resolved-model", quantiles[1] AS median, quantiles[2] AS p95
      FROM (SELECT "resolved-model", quantile_cont("aic-total", [0.5, 0.95]) AS quantiles FROM runs GROUP BY ALL)`,
  },
  {
    name: 'cache-share',
    steps: () => [
      {
        from: 'runs',
        compute: [{ as: 'share', function: 'quotient', args: fields('cache-read-tokens', 'input-tokens') }],
        aggregate: { by: ['engine', 'resolved-model'], values: [reduce('mean', 'share', 'share')] },
      },
    ],
    sql: () => `
      SELECT engine, "resolved-model", avg("cache-read-tokens" / nullif("input-tokens", 0)) AS share
      FROM runs GROUP BY ALL`,
  },
  {
    name: 'failure-rate',
    steps: () => [
      {
        from: 'runs',
        aggregate: {
          by: ['workflow'],
          values: [reduce('count', 'run', 'total'), { ...reduce('count', 'run', 'failed'), filter: failed }],
        },
      },
      {
        compute: [{ as: 'rate', function: 'quotient', args: fields('failed', 'total') }],
        'order-by': [descending('rate')],
      },
    ],
    sql: () => `
      SELECT workflow, count(run) AS total, count(run) FILTER (${isFailure}) AS failed, failed / total AS rate
      FROM runs GROUP BY workflow ORDER BY rate DESC`,
  },
  {
    name: 'cost-jumps',
    steps: () => [
      {
        from: 'runs',
        window: [
          {
            operation: 'change',
            field: 'aic-total',
            as: 'jump',
            groupby: workflowKey,
            'order-by': fields('started-at', 'run'),
          },
        ],
      },
      {
        filter: { predicates: [{ field: 'jump', gte: 0 }] },
        select: fields(...workflowKey, 'run', 'jump'),
        'order-by': [descending('jump'), { field: 'run' }],
        limit: 20,
      },
    ],
    sql: () => `
      SELECT organization, repository, workflow, run, "aic-total" - lag("aic-total")
        OVER (PARTITION BY organization, repository, workflow ORDER BY "started-at", run) AS jump
      FROM runs QUALIFY jump >= 0 ORDER BY jump DESC, run LIMIT 20`,
  },
  {
    name: 'recent-failures',
    steps: () => [
      {
        from: 'runs',
        filter: failed,
        select: fields(...workflowKey, 'run', 'run-title', 'started-at', 'aic-total'),
        'order-by': [descending('started-at'), descending('run')],
        limit: 50,
      },
    ],
    sql: () => `
      SELECT organization, repository, workflow, run, "run-title", "started-at", "aic-total"
      FROM runs WHERE ${isFailure} ORDER BY "started-at" DESC NULLS FIRST, run DESC LIMIT 50`,
  },
];
