/** Every source that has a projection. A new source is a declaration under `sources/` and one entry here. */
import type { SourceDeclaration } from './declaration.js';
import { audits, detectionObservations, findings } from './sources/audits.js';
import { simulationDays, transactions } from './sources/bookkeeping.js';
import { dailyRunCounts } from './sources/daily-run-counts.js';
import {
  evalObservations,
  evals,
  experimentAssignments,
  experiments,
  graderObservations,
  graders,
} from './sources/evaluation.js';
import { domains, firewallObservations } from './sources/firewall.js';
import { overviewRunIdentities, workflowIdentities } from './sources/identities.js';
import {
  campaigns,
  configurationPolicy,
  marketplacePackages,
  repositories,
  workflows,
} from './sources/inventory.js';
import { issues } from './sources/issues.js';
import { outcomes, safeOutputPerformance } from './sources/outcomes.js';
import { outputLifecycles } from './sources/output-lifecycles.js';
import { routingAggregates } from './sources/routing.js';
import { overviewRuns, runs, usage } from './sources/runs.js';
import { samples } from './sources/sample.js';
import { friction, mcpCalls, skills, tools } from './sources/tools.js';
import { operationalValueEvidence } from './sources/value-evidence.js';
import { operationalValues, workflowValueCollections, workflowValueMeasurements } from './sources/value.js';
import { workItems } from './sources/work-items.js';

/** By the heading under which the docs and the editor list them. */
export const families: Readonly<Record<string, readonly SourceDeclaration[]>> = {
  Runs: [runs, overviewRuns, usage, routingAggregates, dailyRunCounts, overviewRunIdentities],
  'Run detail': [
    tools,
    mcpCalls,
    skills,
    friction,
    domains,
    firewallObservations,
    audits,
    findings,
    detectionObservations,
  ],
  Outputs: [issues, outcomes, safeOutputPerformance, outputLifecycles],
  Evaluation: [experiments, experimentAssignments, graders, graderObservations, evals, evalObservations],
  Value: [operationalValues, workflowValueMeasurements, operationalValueEvidence, workflowValueCollections],
  Inventory: [
    repositories,
    workflows,
    campaigns,
    marketplacePackages,
    configurationPolicy,
    workItems,
    workflowIdentities,
  ],
  Sample: samples,
  Other: [transactions, simulationDays],
};

export const declarations: readonly SourceDeclaration[] = Object.values(families).flat();
