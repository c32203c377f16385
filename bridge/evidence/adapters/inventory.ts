import type { JsonObject } from '../../../engine/values/index.js';
import type { StoreName } from '../../snapshot/layout.js';
import {
  campaignRecord,
  packageRecord,
  repositoryRecord,
  workflowRecord,
} from '../../snapshot/sources/inventory/records.js';
import type { Observation } from '../model/observation.js';

/** The rows of CAO's inventory, by entry. */
export type InventoryRows = Record<
  'campaigns' | 'repositories' | 'workflows' | 'packages',
  readonly JsonObject[]
>;

const entries: [keyof InventoryRows, StoreName, (row: JsonObject) => Record<string, unknown>][] = [
  ['campaigns', 'campaigns', campaignRecord],
  ['repositories', 'repositories', repositoryRecord],
  ['workflows', 'workflows', workflowRecord],
  ['packages', 'marketplacePackages', packageRecord],
];

export function* observeInventory(inventory: InventoryRows): Iterable<Observation> {
  for (const [entry, store, toRecord] of entries) {
    for (const row of inventory[entry]) {
      const fields = toRecord(row);
      const id = String(fields.id);
      const provenance = { source: 'inventory', sourceId: id, observedAt: fields.observedAt };
      yield { kind: 'record', store, record: { ...fields, id, provenance } };
    }
  }
}
