import { newestFirst, startOf, type Artifact, type Run } from './replies.js';

/** Beyond this, names are not gh-aw's own. */
const MAX_OF_A_KIND = 10;

/** A run's artifacts. GitHub lists those of all its attempts together, and says of none which it is from. */
export class RunArtifacts {
  /** Newest first. */
  readonly #current: Artifact[];

  constructor(
    run: Run,
    private readonly all: Artifact[],
  ) {
    const start = run.run_attempt > 1 ? startOf(run) : -Infinity;
    this.#current = all
      .filter(({ created_at: time }) => !time || Date.parse(time) >= start)
      .sort(newestFirst);
  }

  /** The latest attempt's artifacts of the first of these kinds that it has: the newest of each name. */
  firstOf(...kinds: string[]): Artifact[] {
    for (const kind of kinds) {
      const exact = this.#current.find(({ name }) => name === kind);
      const ofKind = exact ? [exact] : this.#current.filter((artifact) => isOfKind(artifact, kind));
      const newest = ofKind.filter(
        (artifact) => artifact === ofKind.find(({ name }) => name === artifact.name),
      );
      if (newest.length > 0) return newest.slice(0, MAX_OF_A_KIND);
    }
    return [];
  }

  anyAttemptHas(kind: string): boolean {
    return this.all.some((artifact) => isOfKind(artifact, kind));
  }
}

/** A called workflow puts a hash in front of its artifacts' names. */
function isOfKind({ name }: Artifact, kind: string): boolean {
  return name === kind || name.endsWith(`-${kind}`);
}
