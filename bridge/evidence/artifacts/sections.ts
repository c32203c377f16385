import type { RunFacts } from '../model/records.js';
import type { Fields } from '../reading/fields.js';
import { readJson } from '../reading/read-json.js';
import type { Session } from '../session/read-session.js';
import { sessionCharges, sessionEvaluations, sessionReport } from '../session/session-report.js';
import { evaluationsReport, readEvaluations } from './evaluations.js';
import type { GapLog } from './gap-log.js';
import type { ArtifactGap } from './gaps.js';
import type { RunFile, RunFileKind } from './run-files.js';
import { activityReport, summaryAnalysis, type Report } from './run-reports.js';
import { readCharges, usageSummary } from './token-usage.js';

/** What there is to read of one attempt of a run. */
interface Reading {
  run: RunFacts;
  files: RunFile[];
  session?: Session;
  info?: Fields;
  gaps: GapLog;
}

type ReadSection = (reading: Reading) => Promise<Report | undefined> | Report | undefined;

/** The parts of a run's report, each with the gap that it leaves if it is bad. Each outranks those before it. */
export const sections: readonly [ArtifactGap, ReadSection][] = [
  ['artifact-identity-unavailable', infoSection],
  ['invalid-run-summary', fileSection('runSummary', summaryAnalysis)],
  ['invalid-activity', fileSection('activity', activityReport)],
  ['invalid-usage', usageSection],
  ['invalid-evaluations', evaluationsSection],
  ['invalid-session', ({ session }) => session && sessionReport(session)],
];

/** GitHub may give a run a custom name where its workflow's belongs. */
function infoSection({ info }: Reading): Report | undefined {
  return info && { aw_info: info.raw, workflow_name: info.raw.workflow_name };
}

function fileSection(kind: RunFileKind, read: (json: Fields) => Report): ReadSection {
  return ({ files }) => {
    const file = files.find((candidate) => candidate.kind === kind);
    return file && readJson(file, read);
  };
}

async function usageSection({ files, session, gaps }: Reading): Promise<Report | undefined> {
  const charges = [...(await readCharges(files, gaps)), ...(session ? sessionCharges(session) : [])];
  return charges.length > 0 ? { token_usage_summary: usageSummary(charges) } : undefined;
}

async function evaluationsSection({ run, files, session, gaps }: Reading): Promise<Report> {
  const inFiles = await gaps.attempt('invalid-evaluations', () => readEvaluations(files));
  const sources = [session && sessionEvaluations(session), inFiles];
  return evaluationsReport(
    run,
    sources.filter((source) => source !== undefined),
  );
}
