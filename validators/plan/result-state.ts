import type { SourceResult } from '../../engine/wire.js';
import type { ViewData } from './view-data.js';

export function stateOf(
  { rows, metadata }: SourceResult,
  tables: readonly string[],
): Pick<ViewData, 'state' | 'reason'> {
  if (metadata.availability !== 'unavailable') return { state: rows.length > 0 ? 'ready' : 'empty' };
  return {
    state: 'unavailable',
    reason: metadata['query-diagnostic'] ?? `This snapshot cannot supply ${tables.join(' with ')}.`,
  };
}
