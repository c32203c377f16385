import { familyOf, type DetailStore, type Family } from '../model/families.js';
import { ownedId } from '../model/ids.js';
import type { Member } from '../model/observation.js';
import type { EvidenceRecord, RunRecord } from '../model/records.js';
import type { CheckedStore } from './checked-store.js';
import { isRedundantAudit } from './curate-audit.js';
import type { RunDetailWriter } from './run-detail.js';

/** What an earlier source left in one family of a run, less what this source has given again. */
interface Leftovers {
  store: DetailStore;
  ids: Set<string>;
  /** The source has a record of its own there. With none, it may only have let some expire. */
  areReplaced: boolean;
}

/** Writes a source's detail one record at a time, with the same effect as replacing each family whole. */
export class MemberWriter {
  readonly #leftovers = new Map<string, Leftovers>();
  /** Nothing stored has to be looked up or replaced for these. */
  readonly #bareRuns = new Set<string>();
  #run: RunRecord | undefined;

  constructor(
    private readonly store: CheckedStore,
    private readonly detail: RunDetailWriter,
  ) {}

  /** Call this whenever a run has been written. `isBare` says that it was left with no detail at all. */
  noteRun(id: string, isBare: boolean): void {
    this.#run = undefined;
    if (isBare) this.#bareRuns.add(id);
  }

  /** Returns the reason for skipping the record, if it is. */
  write({ runId, attempt, detail, isWhole }: Member): string | undefined {
    const { store, record } = detail;
    if (this.#run?.id !== runId) this.#run = this.store.records.get('runs', runId) as RunRecord | undefined;
    const run = this.#run;
    // The run may yet come. If it does not, the check of relationships says so.
    if (!run) return void this.store.merge(store, record);
    if (attempt && run.attempt && attempt !== run.attempt)
      return 'records of another attempt than the stored one';
    if (store === 'issues' || store === 'outputLifecycles') return void this.detail.amend(run, detail);

    const family = familyOf(store, record);
    if (family && run.collected?.includes(family)) return "records that are stored from the run's own files";
    if (store === 'audits' && isRedundantAudit(record, run)) return undefined;
    const isFirst = this.#bareRuns.has(runId);
    const stored = isFirst ? undefined : this.store.records.get(store, record.id);
    if (isWhole && !isFirst) this.#account(this.#leftoversOf(run, store, family), record, stored);
    this.store.replace(store, stored, record);
    return undefined;
  }

  /** Two sources give one call two IDs, so what the last one did not repeat must go. */
  finishSource(): void {
    for (const { store, ids, areReplaced } of this.#leftovers.values()) {
      if (areReplaced) ids.forEach((id) => this.store.delete(store, id));
    }
    this.#leftovers.clear();
    this.#bareRuns.clear();
  }

  #account(leftovers: Leftovers, record: EvidenceRecord, stored: EvidenceRecord | undefined): void {
    leftovers.ids.delete(record.id);
    leftovers.areReplaced ||= !stored;
  }

  #leftoversOf(run: RunRecord, store: Exclude<DetailStore, 'issues'>, family: Family | undefined): Leftovers {
    const key = `${run.id} ${store} ${family}`;
    let leftovers = this.#leftovers.get(key);
    if (!leftovers) {
      const stored = [...this.store.records.scan(store, ownedId(store, run.id))];
      const ids = stored.filter((record) => familyOf(store, record) === family).map(({ id }) => id);
      this.#leftovers.set(key, (leftovers = { store, ids: new Set(ids), areReplaced: false }));
    }
    return leftovers;
  }
}
