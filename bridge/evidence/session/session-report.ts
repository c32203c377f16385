import { isoText } from '../../../engine/values/index.js';
import type { Evaluations } from '../artifacts/evaluations.js';
import type { Charge } from '../artifacts/token-usage.js';
import { SESSION_KEY } from '../gh-aw/attached-session.js';
import { Fields } from '../reading/fields.js';
import { activityOf } from './activity.js';
import type { Session, SessionEvent } from './read-session.js';
import { identifier, part, quantity } from './values.js';

const NOTHING_CREATED = new Set<unknown>(['error', 'failure', 'failed', 'skipped']);

/** What a session adds to its run's report, in the shape of `gh aw logs`. */
export function sessionReport({ events }: Session): Record<string, unknown> {
  const info = events.findLast(({ type }) => type === 'workflow.info')?.data ?? {};
  const results = events.filter(({ type }) => type === 'safe_output.result');
  const outputs = results.flatMap(createdOutput);
  const selection = part(info, 'modelSelection');
  return {
    engine_id: identifier(info, 'engineId'),
    agent_version: identifier(info, 'agentVersion'),
    gh_aw_version: identifier(info, 'cliVersion'),
    firewall_version: identifier(info, 'awfVersion'),
    gateway_version: identifier(info, 'mcpgVersion'),
    model: identifier(info, 'model'),
    requested_model: identifier(info, 'requestedModel'),
    resolved_model:
      identifier(selection, 'effectiveModel') ??
      identifier(selection, 'resolvedModel') ??
      identifier(part(info, 'modelRouting'), 'wireModel'),
    ...(results.length > 0 && { safe_outputs: outputs, safe_items_count: outputs.length }),
    [SESSION_KEY]: { version: 1, events: activityOf(events) },
  };
}

function createdOutput({ data, time }: SessionEvent): object[] {
  const type = identifier(data, 'type');
  if (!type || data.error || data.errorCode || NOTHING_CREATED.has(data.status)) return [];
  return [
    {
      type,
      url: typeof data.url === 'string' ? data.url : undefined,
      repo: identifier(data, 'repo'),
      number: identifier(data, 'number'),
      provider: identifier(data, 'provider'),
      timestamp: time && isoText(time),
    },
  ];
}

/** The session's three accounts of what the run's requests cost. A sub-agent's result is within its parent's. */
export function sessionCharges({ events }: Session): Charge[] {
  return events.flatMap(({ type, data, phase = 'agent' }) => {
    const isResult = type === 'session.result' && !data.parentToolCallId && !data.parentToolUseId;
    if (!isResult && type !== 'usage.report' && type !== 'firewall.token_usage') return [];
    const usage = part(data, 'usage');
    return {
      account: type as Charge['account'],
      phase,
      // A result is a total so far, so each replaces the last.
      requestId: isResult ? type : identifier(data, 'requestId'),
      model: identifier(data, 'model'),
      aic: quantity(data, 'aic') ?? quantity(data, 'aiCreditsThisResponse'),
      runningAic: quantity(data, 'totalAic'),
      input: quantity(usage, 'inputTokens'),
      output: quantity(usage, 'outputTokens'),
      cache_read: quantity(usage, 'cacheReadInputTokens') ?? quantity(usage, 'cacheReadTokens'),
      cache_write: quantity(usage, 'cacheCreationInputTokens') ?? quantity(usage, 'cacheWriteTokens'),
      reasoning: quantity(usage, 'reasoningOutputTokens') ?? quantity(usage, 'reasoningTokens'),
    };
  });
}

export function sessionEvaluations({ events }: Session): Evaluations {
  const dataOf = (matches: (event: SessionEvent) => boolean): Fields[] =>
    events
      .filter(matches)
      .map(({ data, time }) => Fields.of(time ? { ...data, timestamp: isoText(time) } : data, 'data'));
  const evals = dataOf(({ type }) => type === 'eval.result');
  return {
    manifests: dataOf(({ type }) => type === 'grader.manifest'),
    gradings: dataOf(({ type }) => type === 'grader.result'),
    evals: evals.length > 0 ? evals : undefined,
    // A state that names no run is a ledger of all runs.
    assignments: dataOf(
      ({ type, data }) =>
        type === 'experiment.assignment' ||
        (type === 'experiment.state' && Boolean(identifier(data, 'runId'))),
    )
      .at(-1)
      ?.object('assignments'),
  };
}
