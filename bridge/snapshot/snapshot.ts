import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { Cache } from '../../engine/columns/cache.js';
import { type ExecutionOptions, withExecution } from '../../engine/columns/execution.js';
import type { Table } from '../../engine/columns/table.js';
import type { Observer } from '../../engine/execute.js';
import type { QueryResponse } from '../../engine/wire.js';
import { answer } from '../api/answer.js';
import { UserError } from '../workspace/user-error.js';
import type { Workspace } from '../workspace/workspace.js';
import { attachSnapshot, explainReadFailure, type SnapshotConnection } from './connection.js';
import { type Facts, factsOf } from './facts.js';
import { type FileState, fileStateOf, inventoryPathOf } from './file-state.js';
import { entityStores, type Origin } from './layout.js';
import { snapshotSources } from './sources/index.js';
import { StoreTable } from './store-table.js';

export interface SnapshotStatus {
  /** Changes whenever the content does. It is only ever compared for equality. */
  revision: number;
  /** The time of the newest evidence. */
  evaluatedAt: string;
  /** False for a snapshot with no evidence in it. */
  ready: boolean;
  origin: Origin;
  path: string;
  /** Records in each declared store. */
  counts: Record<string, number>;
}

export interface SnapshotOptions {
  /** Keeps what a first opening learns, so that later ones are quick. */
  workspace?: Workspace;
  cacheBytes?: number;
  /** Off only to measure the engine. */
  reuseResults?: boolean;
}

export type RequestOptions = Omit<ExecutionOptions, 'cache'>;

/** One revision of a snapshot file, and the columns loaded from it. */
export interface Snapshot {
  status: SnapshotStatus;
  state: FileState;
  stores: ReadonlyMap<string, Table>;
  /** Answers a body of `POST /api/v1/query`. */
  query(request: unknown, options?: RequestOptions & { observe?: Observer }): QueryResponse;
  /** Runs `work`, which may read the stores. */
  read<T>(work: () => T, options?: RequestOptions): T;
  close(): void;
}

export function openSnapshot(path: string, options: SnapshotOptions = {}): Snapshot {
  const state = fileStateOf(path);
  const connection = attachSnapshot(path);
  try {
    return snapshotOver(
      connection,
      factsOf(connection, path, state, options.workspace),
      path,
      state,
      options,
    );
  } catch (error) {
    connection.db.close();
    throw explainReadFailure(error, path);
  }
}

function snapshotOver(
  { db, origin }: SnapshotConnection,
  facts: Facts,
  path: string,
  state: FileState,
  { cacheBytes, reuseResults = true }: SnapshotOptions,
): Snapshot {
  const status = { ...summarise(facts), origin, path };
  const cache = new Cache(cacheBytes);
  const stores = new Map(
    Object.entries(facts.stores).map(([store, summary]) => [store, new StoreTable(db, store, summary)]),
  );
  // A real inventory says nothing of an invented organisation.
  const hasInventory = origin !== 'demo' && existsSync(inventoryPathOf(path));
  let sources: ReturnType<typeof snapshotSources> | undefined;

  const read: Snapshot['read'] = (work, options) => {
    if (!status.ready)
      throw new UserError(`The snapshot ${path} holds no evidence; add some with "cao-canvas import".`);
    try {
      return withExecution({ ...options, cache }, work);
    } catch (error) {
      throw explainReadFailure(error, path);
    }
  };
  return {
    status,
    state,
    stores,
    read,
    query: (request, { observe, ...options } = {}) =>
      read(() => {
        sources ??= snapshotSources({
          stores,
          evaluatedAt: status.evaluatedAt,
          inventoryPath: hasInventory ? inventoryPathOf(path) : undefined,
        });
        return answer(request, sources, { ...status, reuseResults, observe });
      }, options),
    close: () => db.close(),
  };
}

function summarise({ hashes, stores }: Facts): Omit<SnapshotStatus, 'origin' | 'path'> {
  const digest = createHash('sha256').update(hashes.join()).digest();
  // Receipts are left out, or importing old logs would make them look fresh.
  const newest = Math.max(0, ...entityStores.map((store) => stores[store]?.newest ?? 0));
  return {
    revision: Number(BigInt.asUintN(53, digest.readBigUInt64BE())) || 1,
    evaluatedAt: new Date(newest).toISOString().replace(/\.?0*Z$/, 'Z'),
    ready: [...entityStores, 'dailyRunCounts'].some((store) => stores[store]?.count),
    counts: Object.fromEntries(Object.entries(stores).map(([store, { count }]) => [store, count])),
  };
}
