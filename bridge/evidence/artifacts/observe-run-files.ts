import { observeRun } from '../gh-aw/observe-run.js';
import { runFacts } from '../gh-aw/run-facts.js';
import type { RunObservation } from '../model/observation.js';
import type { RunFacts } from '../model/records.js';
import { sha256Of } from '../reading/evidence-file.js';
import { Fields } from '../reading/fields.js';
import { addSession } from '../routing/add-session.js';
import { readSession, type Session } from '../session/read-session.js';
import type { GapLog } from './gap-log.js';
import { agrees, filesOfAttempt, type Claim } from './identity.js';
import { isInUsageArtifact, type RunFile } from './run-files.js';
import { combine, type Report } from './run-reports.js';
import { sections } from './sections.js';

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

  const parts: Report[] = [];
  for (const [label, read] of sections) {
    const section = await gaps.attempt(label, async () =>
      checked(report, await read({ run, files, session, info, gaps })),
    );
    if (section) parts.push(section);
  }
  const observation = observeRun(Fields.of(combine(report, ...parts), 'run'));
  if (session && !addSession(observation, session) && session.status !== 'unsupported')
    gaps.add('unidentified-session');
  observation.run.artifactGaps = gaps.labels;
  return observation;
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
