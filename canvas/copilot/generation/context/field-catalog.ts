/** The catalogue of sources as compact text. It comes from their declarations, and nothing in it from data. */
import { catalog, type SourceDefinition, type SourceField } from '../../../../validators/catalog/index.js';

/** The tables that a snapshot can supply. */
export const suppliedTables: readonly SourceDefinition[] = [...catalog.values()].filter(
  ({ unavailable }) => !unavailable,
);

const DETAIL_NOTE =
  '(detail): only recent runs whose artifacts were collected have rows, so having none is not "all clear".';

/** One line for each table, saying what a row is. */
export function tableIndex(tables: readonly SourceDefinition[] = suppliedTables): string {
  return [...tables.map(summarise), DETAIL_NOTE].join('\n');
}

/** Every field of these tables, with its pitfall. One that an earlier table has explained is only named. */
export function describeTables(tables: readonly SourceDefinition[]): string {
  const explained = new Set<string>();
  const descriptions = tables.map((table) => {
    const fields = [...table.fields.values()];
    const known = fields.filter((field) => explained.has(describeField(field))).map(({ name }) => name);
    const lines = fields.map(describeField).filter((line) => !explained.has(line));
    for (const line of lines) explained.add(line);
    const heading = [`### ${summarise(table)}`, table.pitfall && `! ${table.pitfall}`];
    return [...heading, known.length > 0 && `As above: ${known.join(', ')}`, ...lines]
      .filter(Boolean)
      .join('\n');
  });
  return descriptions.join('\n');
}

function summarise({ name, grain, runDetail }: SourceDefinition): string {
  return `${name}${runDetail ? ' (detail)' : ''}: ${grain}`;
}

function describeField({ name, type, unit, meaning, values, pitfall }: SourceField): string {
  const kind = type === 'text' ? '' : ` (${[type, unit].filter(Boolean).join(', ')})`;
  return [`${name}${kind}:`, meaning, values && `= ${values.join('|')}`, pitfall && `! ${pitfall}`]
    .filter(Boolean)
    .join(' ');
}
