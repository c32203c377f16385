import type { WrittenPage } from '../../schema/written.js';

const model = 'requested-model resolved-model';
const links = 'observed-at issue-link pull-request-link run-link';
const cost = 'engine runs invocations total-aic estimated-usd';

/** For each built-in page, the sources that its views must read, and the fields of each that they must show. */
export const builtInDemands: Record<NonNullable<WrittenPage['page']>, Record<string, string>> = {
  overview: {
    repositories: 'repository',
    workflows: 'workflow-active rollout-mode',
    runs: 'run-status run-conclusion repository workflow',
    usage: 'aic',
    findings: links,
  },
  organizations: {
    organizations: 'organization',
    repositories: 'repository',
    workflows: 'workflow',
    runs: 'run',
    usage: 'aic',
  },
  repositories: { 'repository-activity': 'repository runs failure-summary aic workflows status' },
  campaigns: {
    'campaign-inventory': `campaign-name workflows roles modes registration runs aic delivered accepted pending
      rejected-lifecycle unknown-not-applicable first-blocker`,
  },
  workflows: { workflows: 'workflow-active rollout-mode' },
  runs: {
    runs: `run run-status run-conclusion repository-coordinate workflow rollout-mode engine engine-version
      started-at ${model}`,
  },
  audits: { audits: 'code event-type event-summary event-status run observed-at' },
  experiments: { experiments: 'experiment' },
  graders: { graders: 'grader', 'grader-observations': 'grader run value status observed-at' },
  evals: { evals: 'eval', 'eval-observations': `eval run eval-result observed-at ${model}` },
  usage: {
    usage: `input-tokens output-tokens cache-read-tokens cache-write-tokens reasoning-tokens aic estimated-usd
      engine engine-version organization repository workflow rollout-mode observed-at ${model}`,
  },
  'engines-models': {
    'model-usage-summary': `${cost} model requested-model pricing`,
    'engine-usage-summary': `${cost} min-engine-version max-engine-version models`,
    'run-aggregate-summary': `engine engine-version run-conclusion runs run-link ${model}`,
  },
  'operational-value': {
    'operational-values': 'observed-at operational-value operational-value-definition repository campaign',
  },
  findings: {
    findings: `finding-summary finding-severity finding-status organization repository workflow ${links}`,
  },
  issues: {
    issues:
      'github-entity-type safe-output-type event-summary entity-url repository workflow run run-link observed-at',
  },
};
