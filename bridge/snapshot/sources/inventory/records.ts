/** Inventory rows use the sources' field names, so running a projection backwards gives the stored record. */
import type { Row } from '../../../../engine/query.js';
import { isBlank, type JsonObject, spell, textOf } from '../../../../engine/values/index.js';
import type { SourceDeclaration } from '../../../../validators/catalog/declaration.js';
import {
  campaigns,
  marketplacePackages,
  repositories,
  workflows,
} from '../../../../validators/catalog/sources/inventory.js';
import { repositoryId, workflowId, workflowSourcePath } from '../../../evidence/model/ids.js';
import type { RepositoryName } from '../../../evidence/model/records.js';
import { DamagedInventory } from './file.js';

const workflowStates = new Map([
  ['true', 'active'],
  ['false', 'disabled'],
]);

export function campaignRecord(row: JsonObject): Row {
  const slug = required(row, 'campaign', 'package');
  // Campaigns were once called packages.
  const stored = storedKeys(campaigns, (field) => row[field] ?? row[field.replace(/^campaign/, 'package')]);
  return {
    ...unknown('mode', 'version', 'currentVersion', 'updateState'),
    name: slug,
    icon: 'goal',
    ...stored,
    id: campaignId(slug),
    slug,
    enabled: stored.enabled !== false,
  };
}

export function repositoryRecord(row: JsonObject): Row {
  return {
    ...storedKeys(repositories, (field) => row[field]),
    ...bareRepository(row),
    visibility: row.visibility ?? 'unknown',
  };
}

/** As much of a repository as a row of any entry tells. */
export function bareRepository(row: JsonObject): Row {
  const name = repositoryOf(row);
  return { id: repositoryId(name), owner: name.owner, name: name.repository, visibility: 'unknown' };
}

export function workflowRecord(row: JsonObject): Row {
  const repository = repositoryOf(row);
  const path = workflowSourcePath(required(row, 'workflow'));
  const campaign = textOf(row.campaign ?? row.package).trim();
  return {
    ...unknown('ghAwVersion', 'ghAwCurrentVersion', 'ghAwUpdateState'),
    ...unknown('sourceVersion', 'sourceCurrentVersion', 'sourceUpdateState'),
    name: path,
    ...storedKeys(workflows, (field) => row[field]),
    ...(!isBlank(row['workflow-id']) && { githubId: textOf(row['workflow-id']) }),
    ...(campaign !== '' && { campaignId: campaignId(campaign) }),
    id: workflowId(repository, path),
    repositoryId: repositoryId(repository),
    path,
    state: workflowStates.get(spell(row['workflow-active'])) ?? 'unknown',
  };
}

export function packageRecord(row: JsonObject): Row {
  const stored = storedKeys(
    marketplacePackages,
    (field) => row[field] ?? row[field.replace(/^package-/, '')],
  );
  return { ...stored, id: required(row, 'id') };
}

/** The keys that the source copies from its own record, with the values that a row gives them. */
function storedKeys(source: SourceDeclaration, valueOf: (field: string) => Row[string]): Row {
  const record: Row = {};
  for (const [field, { origin }] of Object.entries(source.fields)) {
    const value = valueOf(field);
    if (typeof origin === 'string' && !origin.includes('.') && !isBlank(value)) record[origin] ??= value;
  }
  return record;
}

function unknown(...keys: string[]): Row {
  return Object.fromEntries(keys.map((key) => [key, 'unknown']));
}

function campaignId(slug: string): string {
  return `campaign:dashboard-sources:${encodeURIComponent(slug)}`;
}

function repositoryOf(row: JsonObject): RepositoryName {
  return { owner: required(row, 'organization'), repository: required(row, 'repository') };
}

function required(row: JsonObject, field: string, olderName = field): string {
  const value = textOf(row[field] ?? row[olderName]).trim();
  // Half of a surrogate pair cannot be encoded into an ID.
  if (value === '' || /\p{Surrogate}/u.test(value))
    throw new DamagedInventory(`has a row with no usable "${field}"`);
  return value;
}
