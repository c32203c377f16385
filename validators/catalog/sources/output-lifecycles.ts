/** What became of each safe output. Only newer snapshots store this; documents read it through `outcomes`. */
import { copied, link, pick, type SourceDeclaration, text, through, timestamp } from '../declaration.js';
import { call, constant } from '../expression.js';
import { workflows } from './inventory.js';
import { issues } from './issues.js';
import { runs } from './runs.js';

export const lifecycleStages = {
  'delivery-state': text('deliveryState', 'Whether the output reached GitHub.', { values: ['delivered'] }),
  'delivery-signal': text('deliverySignal', 'Evidence of the delivery.'),
  'delivered-at': timestamp('deliveredAt', 'When the output was delivered.'),
  'delivery-observed-at': timestamp('deliveryObservedAt', 'When the delivery was noticed.'),
  'delivery-source': text('deliverySource', 'Who reported the delivery.'),
  'delivery-evidence-id': text('deliveryEvidenceId', 'Record that shows the delivery.'),
  'adoption-state': text('adoptionState', 'What people did with the output.', {
    values: ['accepted', 'rejected', 'pending', 'not_applicable', 'unknown'],
  }),
  'adoption-signal': text('adoptionSignal', 'Evidence for the adoption state.'),
  'adoption-at': timestamp('adoptionAt', 'When people decided.'),
  'adoption-observed-at': timestamp('adoptionObservedAt', 'When their decision was noticed.'),
  'adoption-source': text('adoptionSource', 'Who reported the decision.'),
  'rule-version': text('ruleVersion', 'Version of the rules that judged adoption.'),
  'reversal-signal': text('reversalSignal', 'Evidence that the output was undone.'),
  'reversed-at': timestamp('reversedAt', 'When the output was undone.'),
  'survival-state': text('survivalState', 'Whether an accepted output is still in place.'),
  'survival-signal': text('survivalSignal', 'Evidence for the survival state.'),
  'survival-observed-at': timestamp('survivalObservedAt', 'When survival was last checked.'),
};

export const outputLifecycles = {
  name: 'output-lifecycles',
  grain: 'One delivered safe output of any type.',
  wireOnly: true,
  from: '$outputLifecycles',
  joins: {
    workflow: { source: 'workflows', on: { workflowId: 'id' } },
    run: { source: 'runs', on: { runId: 'id' } },
  },
  fields: {
    'safe-output': text('id', 'Identifier of the output.'),
    'repository-id': text('repositoryId', 'Record of the repository where the run executed.'),
    'workflow-id': text('workflowId', 'Record of the workflow.'),
    'run-id': text('runId', 'Record of the run.'),
    ...pick(issues.fields, 'safe-output-type'),
    'target-repository': text('targetRepository', 'Repository that received the output, as owner/name.'),
    'target-url': text('targetUrl', 'Address of the output.'),
    'outcome-title': text('title', 'Title of the output.'),
    ...lifecycleStages,
    'observed-at': timestamp('observedAt', 'When the output was last seen.'),
    'external-link': link(call('link', 'targetUrl', constant('View output')), 'The output on GitHub.'),
    ...through(
      'workflow',
      copied(
        workflows.fields,
        'organization',
        'repository',
        'workflow',
        'workflow-name',
        'workflow-role',
        'campaign',
        'campaign-name',
        'organization-link',
        'repository-link',
        'workflow-link',
      ),
    ),
    ...through(
      'run',
      copied(
        runs.fields,
        'run',
        'run-attempt',
        'run-conclusion',
        'rollout-mode',
        'engine',
        'engine-version',
        'requested-model',
        'resolved-model',
        'run-link',
      ),
    ),
  },
} satisfies SourceDeclaration;
