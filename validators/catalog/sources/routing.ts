import {
  credits,
  flag,
  link,
  number,
  pick,
  type SourceDeclaration,
  text,
  timestamp,
} from '../declaration.js';
import { allOf, call, constant, isOneOf, joined, not, when } from '../expression.js';
import { routingEvent } from './audit-fields.js';
import { runRecord } from './runs.js';

export const routedStates = ['selected', 'selection_failed', 'harness_reported', 'configured_unrecorded'];
const runKey = joined('owner', constant('/'), 'repository', constant(':'), 'githubRunId');
const runPage = joined(constant('#page-routing-run?routing-run='), call('url-encode', runKey));

const isPaired = allOf(
  isOneOf('routingBaselineComplete', true),
  call('greater-than', 'routingBaselineAic', constant(0)),
  not(isOneOf('routingMainAic', null)),
  not(isOneOf('routingBaselineModel', null)),
  isOneOf('routingState', ...routedStates),
);

const estimate = { pitfall: 'An estimate; compare costs only through the paired fields.' };
const unmarked = { pitfall: 'Null, not 0, when no request says whether it followed the pick.' };

export const routingAggregates = {
  name: 'routing-aggregates',
  grain: 'One run that has a summary of its model routing.',
  pitfall: 'Runs whose session was not collected have no row; they are not known to be unrouted.',
  from: '$runs',
  where: [{ field: 'routingAggregateVersion', equals: 1 }],
  fields: {
    ...pick(runRecord, 'organization', 'repository', 'workflow', 'run', 'run-attempt', 'run-link', 'engine'),
    'routing-run-key': text(runKey, 'The run as owner/name:id; count this.'),
    'routing-dashboard-link': link(
      call('dashboard-link', 'runLink', runPage, joined('githubRunId')),
      "The run's routing page.",
    ),
    'routing-aggregate-version': number('routingAggregateVersion', 'Format of the summary; always 1.'),
    'observed-at': timestamp(call('iso-timestamp', 'routingSessionClock'), 'run-clock as a timestamp.'),
    'run-clock': routingEvent['routing-session-clock'],
    'routing-state': text('routingState', 'Whether the run was routed, and how that is known.', {
      values: [...routedStates, 'unrouted', 'unrouted_inferred', 'unknown'],
    }),
    pick: text(
      joined('routingSelectedModel', constant(' / '), 'routingSelectedEffort'),
      'The final pick as "model / effort".',
    ),
    'pick-model': routingEvent['routing-selected-model'],
    'pick-effort': routingEvent['routing-selected-effort'],
    'unknown-pick-model': flag(
      isOneOf('routingSelectedModel', 'unknown'),
      'Whether the picked model is unknown.',
    ),
    'harness-status': routingEvent['routing-status'],
    ...pick(
      routingEvent,
      'routing-goal',
      'routing-configured-mode',
      'routing-mode',
      'routing-awf-version',
      'routing-degraded',
      'routing-task-type',
      'routing-scope',
      'routing-complexity',
    ),
    'selection-count': number('routingSelectionCount', 'Times that the router picked.'),
    'failure-count': number('routingFailureCount', 'Times that the router failed to pick.'),
    'configuration-conflict': flag(
      'routingConfigurationConflict',
      'Whether routing happened although it is turned off.',
    ),
    warnings: number('routingWarnings', "Problems met in collecting the session's evidence."),
    'agent-result': text('routingAgentResult', 'How the agent job ended.', {
      values: ['success', 'failure', 'cancelled', 'skipped'],
    }),
    'flagged-requests': number(
      'routingFlaggedRequests',
      'Requests that say whether they followed the pick.',
      unmarked,
    ),
    'deviated-requests': number(
      'routingDeviatedRequests',
      'Requests that did not follow the pick.',
      unmarked,
    ),
    'complete-aic': credits(
      'routingCompleteAic',
      'Cost of the agent phase; null unless every request is accounted for.',
    ),
    'main-aic': credits('routingMainAic', "Cost of the main agent's requests that followed the pick."),
    'baseline-model': text('routingBaselineModel', 'Model that the run would have used without routing.'),
    'baseline-aic': credits(
      'routingBaselineAic',
      'What the same requests would have cost on that model.',
      estimate,
    ),
    'baseline-complete': flag('routingBaselineComplete', 'Whether the estimate covers all those requests.'),
    paired: flag(isPaired, 'Whether the run has a cost and a baseline that can be compared.'),
    'paired-main-aic': credits(when(isPaired, 'routingMainAic'), 'main-aic if the run is paired, else null.'),
    'paired-baseline-aic': credits(
      when(isPaired, 'routingBaselineAic'),
      'baseline-aic if the run is paired, else null.',
    ),
    'routing-failure-codes': text('routingFailureCodes', 'Causes of routing failures, joined by commas.'),
    'routing-deviation-codes': text(
      'routingDeviationCodes',
      'Ways in which requests left the pick, joined by commas.',
    ),
    'routing-resolution-codes': text(
      'routingResolutionCodes',
      'Causes of failures to resolve a model, joined by commas.',
    ),
    'routing-upstream-codes': text(
      'routingUpstreamCodes',
      "Errors from the model's provider, joined by commas.",
    ),
    'candidate-coverage': text(
      'routingCandidateCoverage',
      'Models the router could rank, such as 7/9; null if all.',
    ),
  },
} satisfies SourceDeclaration;
