import { observeRun } from '../gh-aw/observe-run.js';
import { runFacts } from '../gh-aw/run-facts.js';
import type { RunObservation } from '../model/observation.js';
import type { RunFacts } from '../model/records.js';
import { sha256Of } from '../reading/evidence-file.js';
import { Fields } from '../reading/fields.js';
import { readJson } from '../reading/read-json.js';
import { addSession } from '../routing/add-session.js';
import { readSession, type Session } from '../session/read-session.js';
import { sessionCharges, sessionEvaluations, sessionReport } from '../session/session-report.js';
import { evaluationsReport, readEvaluations } from './evaluations.js';
import type { GapLog } from './gap-log.js';
import type { ArtifactGap } from './gaps.js';
import { agrees, filesOfAttempt, type Claim } from './identity.js';
import { isInUsageArtifact, type RunFile } from './run-files.js';
import { activityReport, combine, summaryAnalysis, type Report } from './run-reports.js';
import { readCharges, usageSummary } from './token-usage.js';

/** What is known of a run before its artifacts are read. */
export interface KnownRun {
  /** Which run and attempt it is, and its state, in the shape of `gh aw logs`. */
  report: Report;
  claims: Claim[];
}

/** Reads one run's artifact files. One that is bad costs the run that detail and leaves a gap. */
export async function observeRunFiles(
  { report, claims }: KnownRun,
  allFiles: RunFile[],
  gaps: GapLog,
): Promise<RunObservation> {
  const run = runFacts(Fields.of(report, 'run'));
  // With no artifacts beside it, gh-aw's summary needs nothing to vouch for it.
  const isSummaryAlone = claims.length === 0 && allFiles.every(({ kind }) => kind === 'runSummary');
  const files = isSummaryAlone ? allFiles : filesOfAttempt(allFiles, claims, run, gaps);
  const session = await readOnlySession(files, run, gaps);
  const info = claims.find((claim) => agrees(claim, run))?.info;

  const sections: Report[] = [];
  for (const [label, read] of sectionReaders({ run, files, session, info, gaps })) {
    const section = await gaps.attempt(label, async () => checked(report, await read()));
    if (section) sections.push(section);
  }
  const observation = observeRun(Fields.of(combine(report, ...sections), 'run'));
  if (session && !addSession(observation, session) && session.status !== 'unsupported')
    gaps.add('unidentified-session');
  observation.run.artifactGaps = gaps.labels;
  return observation;
}

interface Reading {
  run: RunFacts;
  files: RunFile[];
  session?: Session;
  info?: Fields;
  gaps: GapLog;
}

/** Each section outranks those before it. */
function sectionReaders({
  run,
  files,
  session,
  info,
  gaps,
}: Reading): [ArtifactGap, () => Promise<Report | undefined> | Report | undefined][] {
  const fromFile =
    (kind: RunFile['kind'], read: (json: Fields) => Report) => (): Promise<Report> | undefined => {
      const file = files.find((candidate) => candidate.kind === kind);
      return file && readJson(file, read);
    };
  const usage = async (): Promise<Report | undefined> => {
    const charges = [...(await readCharges(files, gaps)), ...(session ? sessionCharges(session) : [])];
    return charges.length > 0 ? { token_usage_summary: usageSummary(charges) } : undefined;
  };
  const evaluations = async (): Promise<Report> => {
    const inFiles = await gaps.attempt('invalid-evaluations', () => readEvaluations(files));
    return evaluationsReport(
      run,
      [session && sessionEvaluations(session), inFiles].filter((source) => source !== undefined),
    );
  };
  return [
    [
      'artifact-identity-unavailable',
      () => info && { aw_info: info.raw, workflow_name: info.raw.workflow_name },
    ],
    ['invalid-run-summary', fromFile('runSummary', summaryAnalysis)],
    ['invalid-activity', fromFile('activity', activityReport)],
    ['invalid-usage', usage],
    ['invalid-evaluations', evaluations],
    ['invalid-session', () => session && sessionReport(session)],
  ];
}

/** Reads a section by itself first, so that a bad value is blamed on it and not on the run. */
function checked(report: Report, section: Report | undefined): Report | undefined {
  if (section) observeRun(Fields.of(combine(report, section), 'run'));
  return section;
}

/** Other artifacts may hold a fuller session, but the `usage` artifact's is the one meant for reports. */
async function readOnlySession(files: RunFile[], run: RunFacts, gaps: GapLog): Promise<Session | undefined> {
  const sessions = files.filter(({ kind }) => kind === 'session');
  const candidates = sessions.some(isInUsageArtifact) ? sessions.filter(isInUsageArtifact) : sessions;
  const [file] = candidates;
  if (!file) return undefined;
  return gaps.attempt('invalid-session', async () => {
    if (candidates.length > 1 && new Set(await Promise.all(candidates.map(sha256Of))).size > 1) {
      gaps.add('ambiguous-session');
      return undefined;
    }
    const session = await readSession(file, run);
    if (session.status === 'unsupported') gaps.add('unsupported-session');
    return session;
  });
}
