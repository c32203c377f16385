import { nameOnlyWorkflowId, ownedId, repositoryNameOf, workflowId } from '../model/ids.js';
import type { EvidenceRecord, RunFacts, RunRecord } from '../model/records.js';
import { repositoryRecord, workflowRecord } from '../model/structure.js';
import type { CheckedStore } from './checked-store.js';
import { mergeRecord } from './merge-record.js';

type PathsByName = Map<string, Set<string>>;

/**
 * Decides which workflow a run belongs to. A run with no path takes that of the one workflow in its
 * repository that has gone by its name. With none or several, it goes to a workflow known only by name.
 */
export class WorkflowDirectory {
  /** Repositories where later evidence may have changed that answer for runs already placed. */
  readonly unsettled = new Set<string>();
  readonly #repositories = new Map<string, PathsByName>();

  constructor(private readonly store: CheckedStore) {}

  /** Stores the run's repository and workflow, and links the run to them. */
  place(run: RunFacts): RunRecord {
    const repository = this.store.merge('repositories', repositoryRecord(run, run.observedAt));
    const name = run.workflowName;
    const path = run.workflowPath ?? this.#onlyPath(repository.id, name);
    const incoming = workflowRecord(run, { name, path }, run.observedAt);
    const workflow = path ? this.add(incoming) : this.#addNameOnly(incoming);
    return Object.assign(run, {
      owner: String(repository.owner),
      repository: String(repository.name),
      repositoryId: repository.id,
      workflowId: workflow.id,
      workflowPath: workflow.path as string | undefined,
      workflowPathIsInferred: run.workflowPath ? undefined : (true as const),
    });
  }

  /** Stores a workflow that has a path, remembering each name it has had. */
  add(incoming: EvidenceRecord): EvidenceRecord {
    const repositoryId = String(incoming.repositoryId);
    const stored = this.store.records.get('workflows', incoming.id);
    const known = stored ? namesOf(stored) : [];
    const added = namesOf(incoming).filter((name) => !known.includes(name));
    for (const name of added) this.#learn(repositoryId, name, String(incoming.path));
    const workflow = {
      ...(stored ? mergeRecord('workflows', stored, incoming) : incoming),
      observedNames: [...known, ...added].sort(),
    };
    this.store.replace('workflows', stored, workflow);
    return workflow;
  }

  /** Removes the repository's name-only workflows that no run belongs to any more. */
  removeUnused(repositoryId: string, usedWorkflowIds: Set<string>): void {
    const prefix = nameOnlyWorkflowId(repositoryNameOf(repositoryId), '');
    for (const { id } of this.store.records.scan('workflows', prefix)) {
      if (usedWorkflowIds.has(id)) continue;
      this.store.delete('workflows', id);
      for (const store of ['experiments', 'graders', 'evals'] as const) {
        for (const definition of this.store.records.scan(store, ownedId(store, id))) {
          this.store.delete(store, definition.id);
        }
      }
    }
  }

  /** The name stands in for the path, so its first spelling stays. */
  #addNameOnly(incoming: EvidenceRecord): EvidenceRecord {
    const path = this.store.records.get('workflows', incoming.id)?.path ?? incoming.path;
    return this.store.merge('workflows', { ...incoming, path });
  }

  #onlyPath(repositoryId: string, name: string | undefined): string | undefined {
    const paths = name ? this.#pathsByName(repositoryId).get(name.toLowerCase()) : undefined;
    return paths?.size === 1 ? [...paths][0] : undefined;
  }

  #learn(repositoryId: string, name: string, path: string): void {
    const paths = addPath(this.#pathsByName(repositoryId), name, path);
    const nameOnly = nameOnlyWorkflowId(repositoryNameOf(repositoryId), name);
    if (paths.size > 1 || this.store.records.get('workflows', nameOnly)) this.unsettled.add(repositoryId);
  }

  #pathsByName(repositoryId: string): PathsByName {
    let paths = this.#repositories.get(repositoryId);
    if (paths) return paths;
    this.#repositories.set(repositoryId, (paths = new Map()));
    for (const workflow of this.store.records.scan(
      'workflows',
      workflowId(repositoryNameOf(repositoryId), ''),
    )) {
      for (const name of namesOf(workflow)) addPath(paths, name, String(workflow.path));
    }
    return paths;
  }
}

function namesOf(workflow: EvidenceRecord): string[] {
  if (Array.isArray(workflow.observedNames)) return workflow.observedNames as string[];
  return typeof workflow.name === 'string' ? [workflow.name.toLowerCase()] : [];
}

function addPath(pathsByName: PathsByName, name: string, path: string): Set<string> {
  const paths = (pathsByName.get(name) ?? new Set<string>()).add(path);
  pathsByName.set(name, paths);
  return paths;
}
