import { requireRepositoryName } from '../gh-aw/repository-name.js';
import { runId } from '../model/ids.js';
import type { RunFacts } from '../model/records.js';
import type { Fields } from '../reading/fields.js';
import { readJson } from '../reading/read-json.js';
import type { GapLog } from './gap-log.js';
import type { RunFile } from './run-files.js';

/** What an `aw_info.json` says of the artifact that holds it. */
export interface Claim {
  artifact: string;
  runId: string;
  attempt?: number;
  info: Fields;
}

/** The latest attempt's come first. */
export async function readClaims(files: RunFile[], gaps: GapLog): Promise<Claim[]> {
  const claims: Claim[] = [];
  for (const file of files.filter(({ kind }) => kind === 'info')) {
    const claim = await gaps.attempt('artifact-identity-unavailable', () =>
      readJson(file, (info) => ({
        artifact: file.artifact,
        runId: runId(requireRepositoryName(info.text('repository')), info.required('run_id')),
        attempt: info.ordinal('run_attempt'),
        info,
      })),
    );
    if (claim) claims.push(claim);
  }
  return claims.sort((a, b) => (b.attempt ?? 0) - (a.attempt ?? 0));
}

/**
 * Keeps the files that belong to this attempt of the run: GitHub also lists an earlier attempt's
 * artifacts. An artifact with no `aw_info.json` of its own goes by those of the others.
 */
export function filesOfAttempt(files: RunFile[], claims: Claim[], run: RunFacts, gaps: GapLog): RunFile[] {
  return files.filter((file) => {
    const own = claims.filter(({ artifact }) => artifact === file.artifact);
    const witnesses = own.length > 0 ? own : claims;
    if (witnesses.some((claim) => agrees(claim, run))) return true;
    if (witnesses.length === 0) gaps.add('artifact-identity-unavailable');
    else if (witnesses.some((claim) => claim.runId === run.id)) gaps.add('artifact-other-attempt');
    else gaps.add('artifact-identity-mismatch');
    return false;
  });
}

export function agrees(claim: Claim, run: RunFacts): boolean {
  return claim.runId === run.id && (!claim.attempt || !run.attempt || claim.attempt === run.attempt);
}
