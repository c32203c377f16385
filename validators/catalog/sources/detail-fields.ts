/** What every record of run detail has: its own event, and the run it belongs to. */
import {
  bytes,
  flag,
  milliseconds,
  number,
  pick,
  text,
  through,
  timestamp,
  tokens,
  credits,
} from '../declaration.js';
import { runRecord } from './runs.js';
import { recordId, tokenCounts } from './shared-fields.js';

export const joinRun = { run: { source: '$runs', on: { runId: 'id' } } };

/** For a source that has `joinRun`. */
export const runContext = through(
  'run',
  pick(
    runRecord,
    'organization',
    'repository',
    'workflow',
    'run',
    'run-attempt',
    'run-conclusion',
    'rollout-mode',
    'engine',
    'engine-version',
    'requested-model',
    'resolved-model',
    'model-id',
    'gh-aw-version',
    'agent-id',
    'agent-version',
    'agent-runtime',
    'run-link',
    'organization-link',
    'repository-link',
    'workflow-link',
  ),
);

export const detailRecord = {
  ...recordId,
  ...runContext,
  event: text('id', 'Identifier of the event, equal to id.', {
    pitfall: "Not the run's trigger, as it is in runs.",
  }),
  'event-timestamp': timestamp('timestamp', 'When the event happened.'),
  'event-source': text('source', 'Part of the system that reported the event.'),
  'event-type': text('type', 'Kind of event.'),
  'event-summary': text('summary', 'One line about the event.'),
  'correlation-id': text('correlationId', 'Ties together the events of one call within a run.'),
  'payload-ref': text('payloadRef', 'File and line that the event was read from.'),
  'source-sequence': number('sourceSequence', 'Position of the event in that input.'),
  'observed-at': timestamp('observedAt', 'When the event was recorded; time windows test this.', {
    pitfall: "Often the run's last update rather than the time of the event.",
  }),
};

/** What tool, firewall and audit events may say of a request. */
export const exchange = {
  method: text('method', 'HTTP or RPC method of the request.'),
  'request-bytes': bytes('requestBytes', 'Size of the request.'),
  'response-bytes': bytes('responseBytes', 'Size of the response.'),
  'latency-ms': milliseconds('latencyMs', 'Time until the response came.'),
};

/** A cost that friction and audit records attribute to part of a run. */
export const attributedCost = {
  'measurement-state': text('measurementState', 'Whether the cost was measured, estimated or unavailable.'),
  'total-events': number('totalEvents', 'Events that the record sums up.'),
  'events-truncated': flag('eventsTruncated', 'Whether some of those events were left out.'),
  'linked-invocations': number('linkedInvocations', 'Model requests that the cost was traced to.'),
  aic: credits('aic', 'AI credits attributed to the record.', {
    pitfall: "Already part of the run's cost; do not add the two.",
  }),
  ...tokenCounts,
  'total-tokens': tokens('totalTokens', 'All tokens attributed to the record.'),
  turns: number('turns', 'Agent turns attributed to the record.'),
  'tool-calls': number('toolCalls', 'Tool calls attributed to the record.'),
  decision: text('decision', 'What was decided.'),
  'evidence-state': text('evidenceState', 'How complete the evidence is.'),
  'evidence-confidence': number('evidenceConfidence', 'How far the evidence can be trusted.'),
  'cost-grain': text('costGrain', 'Level at which the cost was measured.'),
  'missing-reason': text('missingReason', 'Why evidence is missing.'),
};
