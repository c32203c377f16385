/** A bounded, repeatable sample of the last seven days of runs, and the detail of those runs. */
import { copied, flag, number, type SourceDeclaration, text, through } from '../declaration.js';
import { audits } from './audits.js';
import { domains } from './firewall.js';
import { runs } from './runs.js';
import { skills, tools } from './tools.js';

const needsValidWeights = {
  pitfall: 'Always null, because a snapshot never states that its runs are complete.',
};

const membership = through('sample', {
  'statistical-frame-id': text(
    'statistical-frame-id',
    'Hash of the population and the sample drawn from it.',
  ),
  'statistical-stratum': text('statistical-stratum', 'Group that the run was drawn from, as day/outcome.'),
  'statistical-priority': text(
    'statistical-priority',
    'Hash that ranks the run in its group; the lowest are drawn.',
  ),
  'statistical-population': number('statistical-population', 'Runs in the group.'),
  'statistical-allocation': number('statistical-allocation', 'Runs drawn from the group.'),
  'statistical-weight-valid': flag(
    'statistical-weight-valid',
    'Whether the sample may be scaled up to all runs.',
  ),
  'statistical-probability': number(
    'statistical-probability',
    'Chance that the run was drawn.',
    needsValidWeights,
  ),
  'statistical-weight': number('statistical-weight', 'Runs that this one stands for.', needsValidWeights),
});

function sampleOf(source: SourceDeclaration, on: Record<string, string>): SourceDeclaration {
  return {
    name: `statistical-${source.name}`,
    grain: `One row of ${source.name} whose run is in the sample.`,
    pitfall: `At most 8,000 finished runs of the last seven days, favouring failures: take totals and rates from ${source.name}.`,
    runDetail: source.runDetail,
    from: source.name,
    joins: { sample: { source: '$statisticalMembership', on, required: true } },
    fields: { ...copied(source.fields), ...membership },
  };
}

const sampledRuns = sampleOf(runs, { id: 'id' });

export const samples: readonly SourceDeclaration[] = [
  {
    ...sampledRuns,
    fields: {
      ...sampledRuns.fields,
      'sample-stratum': membership['statistical-stratum'],
      'sample-probability': membership['statistical-probability'],
      'sample-weight': membership['statistical-weight'],
    },
  },
  ...[tools, domains, skills, audits].map((source) =>
    sampleOf(source, { organization: 'organization', repository: 'repository', run: 'run' }),
  ),
];
