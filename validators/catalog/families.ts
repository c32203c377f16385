/** Every source that has a projection. A new source is a declaration under `sources/` and one entry here. */
import type { SourceDeclaration } from './declaration.js';
import { audits, detectionObservations, findings } from './sources/audits.js';
import { domains, firewallObservations } from './sources/firewall.js';
import {
  campaigns,
  configurationPolicy,
  marketplacePackages,
  repositories,
  workflows,
} from './sources/inventory.js';
import { issues } from './sources/issues.js';
import { overviewRuns, runs, usage } from './sources/runs.js';
import { friction, mcpCalls, skills, tools } from './sources/tools.js';

/** By the heading under which the docs and the editor list them. */
export const families: Readonly<Record<string, readonly SourceDeclaration[]>> = {
  Runs: [runs, overviewRuns, usage],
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
  Outputs: [issues],
  Inventory: [repositories, workflows, campaigns, marketplacePackages, configurationPolicy],
};

export const declarations: readonly SourceDeclaration[] = Object.values(families).flat();
