import { families } from '../model/families.js';
import { repositoryNameOf, runId } from '../model/ids.js';
import type { RunDetail } from '../model/observation.js';
import type { RunFacts, RunRecord } from '../model/records.js';
import type { CheckedStore } from './checked-store.js';
import { DailyCounts } from './daily-counts.js';
import { mergeRun, standingOf, type Standing } from './merge-run.js';
import { RunDetailWriter } from './run-detail.js';
import { WorkflowDirectory } from './workflow-directory.js';

/** What an observation did to its run, from the least notable to the most. */
export const runOutcomes = ['superseded', 'unchanged', 'updated', 'replaced', 'added'] as const;
export type RunOutcome = (typeof runOutcomes)[number];

/** Writes runs with all that follows from them: repository, workflow, detail and daily counts. */
export class RunWriter {
  readonly workflows: WorkflowDirectory;
  readonly detail: RunDetailWriter;
  readonly #dailyCounts: DailyCounts;

  constructor(private readonly store: CheckedStore) {
    this.workflows = new WorkflowDirectory(store);
    this.detail = new RunDetailWriter(store);
    this.#dailyCounts = new DailyCounts(store);
  }

  stored(id: string): RunRecord | undefined {
    return this.store.records.get('runs', id) as RunRecord | undefined;
  }

  /** Takes `incoming` over: copying a record this wide would cost a tenth of an import. */
  write(incoming: RunFacts, detail: RunDetail): RunOutcome {
    const stored = this.stored(incoming.id);
    if (stored) return this.#update(stored, incoming, detail, standingOf(stored, incoming));
    this.detail.add(this.#save(undefined, withCollected(incoming, [], detail)), detail);
    return 'added';
  }

  /** A run as CAO has stored it, which does not say what was collected of it, and may hold guesses. */
  writePublished(incoming: RunFacts): RunOutcome {
    const stored = this.stored(incoming.id);
    if (!stored) {
      this.#save(undefined, incoming);
      return 'added';
    }
    const standing = standingOf(stored, incoming);
    const isTieWithOurs =
      standing === 'newer' && stored.collected && stored.observedAt === incoming.observedAt;
    return this.#update(stored, incoming, undefined, isTieWithOurs ? 'older' : standing);
  }

  #update(
    stored: RunRecord,
    incoming: RunFacts,
    detail: RunDetail | undefined,
    standing: Standing,
  ): RunOutcome {
    const changesBefore = this.store.changes;
    const merged = mergeRun(factsOf(stored), incoming, standing);
    if (standing === 'later-attempt') {
      this.detail.clear(stored);
      this.detail.add(this.#save(stored, withCollected(merged, detail && [], detail ?? {})), detail ?? {});
      return 'replaced';
    }
    const accepted = acceptedDetail(stored, detail ?? {}, standing);
    this.detail.replace(this.#save(stored, withCollected(merged, stored.collected, accepted)), accepted);
    if (standing === 'earlier-attempt') return 'superseded';
    return this.store.changes > changesBefore ? 'updated' : 'unchanged';
  }

  remove(run: RunRecord): void {
    this.detail.clear(run);
    this.#dailyCounts.forget(run);
    this.store.delete('runs', run.id);
  }

  /** Places runs with no path again where their namesakes changed, so the order of files cannot matter. */
  finish(): void {
    for (const repositoryId of this.workflows.unsettled) {
      const used = new Set<string>();
      for (const record of this.store.records.scan('runs', runId(repositoryNameOf(repositoryId), ''))) {
        const run = record as RunRecord;
        used.add((run.workflowPathIsInferred ? this.#save(run, factsOf(run)) : run).workflowId);
      }
      this.workflows.removeUnused(repositoryId, used);
    }
    this.#dailyCounts.finish();
  }

  #save(stored: RunRecord | undefined, facts: RunFacts): RunRecord {
    const run = this.workflows.place(facts);
    this.store.replace('runs', stored, run);
    this.#dailyCounts.count(run);
    if (stored && stored.workflowId !== run.workflowId) {
      this.detail.follow(run);
      this.workflows.unsettled.add(run.repositoryId);
    }
    return run;
  }
}

/** What sources said of a stored run, without the path that we inferred. */
function factsOf(run: RunRecord): RunFacts {
  return run.workflowPathIsInferred ? { ...run, workflowPath: undefined } : run;
}

/** An older report of the same attempt only fills in the families that nothing newer has. */
function acceptedDetail(stored: RunRecord, detail: RunDetail, standing: Standing): RunDetail {
  if (standing === 'newer') return detail;
  if (standing === 'earlier-attempt') return {};
  return Object.fromEntries(Object.entries(detail).filter(([family]) => !stored.collected?.includes(family)));
}

/** A published run has no list `before`, and gets none until we collect something of it. */
function withCollected(run: RunFacts, before: string[] | undefined, detail: RunDetail): RunFacts {
  const collected = families.filter((family) => detail[family] || before?.includes(family));
  run.collected = before || collected.length > 0 ? collected : undefined;
  return run;
}
