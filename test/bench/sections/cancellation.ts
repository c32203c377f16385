import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { formatTime } from '../report.js';
import { inNewWorkspace, withServer } from '../server.js';
import { descending, fields, reduce } from '../suite/shorthand.js';
import { timed } from '../timing.js';

/** How far through the heavy query the client hangs up, so that several of its stages are interrupted. */
const sharesElapsed = [0.1, 0.3, 0.5, 0.7];

/** The time from hanging up on a heavy query until the server has answered a trivial one. */
export async function cancellation({ largest: snapshot }) {
  const { fullTime, delays } = await inNewWorkspace((workspace) => withServer(workspace, snapshot, measure));
  const delay = Math.max(...delays);
  const allowed = Math.max(fullTime / 10, 50);
  return [
    {
      measure: `Engine free after a cancelled query, worst of ${delays.length}`,
      result: `${(delay / fullTime).toFixed(3)}× (${formatTime(delay)} against ${formatTime(fullTime)})`,
      goal: '≤ 0.1×, or 50 ms',
      isMet: delay <= allowed,
    },
  ];
}

async function measure(server) {
  await server.query(heavyRequest());
  await server.untilIdle();
  const { time: fullTime } = await timed(() => server.query(heavyRequest()));
  const delays = [];
  for (const share of sharesElapsed) {
    const delay = await delayAfterHangingUp(server, fullTime * share);
    if (delay !== undefined) delays.push(delay);
  }
  if (delays.length === 0)
    throw new Error('The heavy query was always answered before it could be cancelled.');
  return { fullTime, delays };
}

/** Undefined if the query ended first, since nothing was cancelled then. */
async function delayAfterHangingUp(server, wait) {
  const controller = new AbortController();
  const answered = server.query(heavyRequest(), controller.signal);
  if (await Promise.race([answered, sleep(wait)])) return undefined;
  controller.abort();
  const { time } = await timed(() =>
    server.query(requestOf({ from: 'simulation-days', compute: [marked()] })),
  );
  return time;
}

/** A field that is new each time, so that no earlier result can be reused. */
function marked(...names) {
  return {
    as: 'marked',
    function: 'concat',
    args: [...fields(...names), { value: randomUUID().slice(0, 8) }],
  };
}

function heavyRequest() {
  return requestOf({
    from: 'tools',
    union: ['domains', 'audits'],
    compute: [marked('event-timestamp', 'run')],
    aggregate: { by: ['marked'], values: [reduce('distinct-count', 'event-summary', 'summaries')] },
    window: [
      {
        operation: 'row-number',
        field: 'marked',
        as: 'rank',
        'order-by': [descending('summaries'), { field: 'marked' }],
      },
    ],
    'order-by': fields('rank'),
    limit: 10,
  });
}

function requestOf(clauses) {
  return { queries: [{ name: 'result', ...clauses }], sourceNames: ['result'] };
}
