import type { SourceDefinition } from '../../../../validators/catalog/index.js';
import { suppliedTables } from './field-catalog.js';
import { byNearness, type Topic } from './nearest.js';

const essentialNames = ['runs', 'overview-runs'];
/** What most questions need, which matters when theirs shares no word with the catalogue. */
const usualNames = ['domains', 'tools', 'mcp-calls', 'routing-aggregates', 'outcomes', 'findings'];
const NEAREST_AHEAD_OF_USUAL = 3;

/** Without the samples, copies and bookkeeping, which another table always answers better. */
export const offeredTables = suppliedTables.filter(
  ({ name }) => !/^statistical-|-identities$|^transactions$|^simulation-days$/.test(name),
);

/** The tables whose fields a model should see, the most needed first. */
export function tablesByNeed(question: string, document = ''): SourceDefinition[] {
  const nearest = byNearness(question, offeredTables, topicOf).map(({ name }) => name);
  const names = new Set([
    ...essentialNames,
    ...tablesReadBy(document),
    ...nearest.filter((name) => !essentialNames.includes(name)).slice(0, NEAREST_AHEAD_OF_USUAL),
    ...usualNames,
    ...nearest,
  ]);
  return [...names].flatMap((name) => suppliedTables.find((table) => table.name === name) ?? []);
}

/** By pattern, since the text may be an answer that does not parse. */
function tablesReadBy(document: string): string[] {
  const inputs = document.matchAll(/\b(?:from|source|union)"?: *(\[[^\]]{0,400}|[^\n,}]*)/g);
  return [...inputs].flatMap(([, names]) => names!.match(/[a-z-]+/g) ?? []);
}

/** A table's vocabulary, such as `audit.missing_tool` or `denied`, says as much about it as its name. */
function topicOf({ name, grain, fields }: SourceDefinition): Topic {
  const words = [...fields.values()].flatMap(({ values }) => values ?? []);
  const body = [...fields.values()].map((field) => `${field.name} ${field.meaning}`);
  return { heading: [name, grain, ...words].join(' '), body: body.join(' ') };
}
