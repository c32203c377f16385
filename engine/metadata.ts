import type { Query } from './query.js';
import type { SourceMetadata } from './wire.js';

/** Keys that say the rows are a sample or a summary, which stays true of whatever is built on them. */
const DESCRIBES_ROWS = /^(statistical|aggregate)-/;

/** What is known of a query's evidence: the weakest of what is known of its inputs. */
export function metadataOf(query: Query, ofInput: (name: string) => SourceMetadata): SourceMetadata {
  let metadata = ofInput(query.from);
  for (const source of query.union ?? []) metadata = merge(metadata, ofInput(source), false);
  for (const { source, type } of query.joins ?? [])
    metadata = merge(metadata, ofInput(source), type === 'left');
  return metadata;
}

function merge(left: SourceMetadata, right: SourceMetadata, isOptional: boolean): SourceMetadata {
  const either = <Key extends 'completeness' | 'freshness'>(key: Key, value: SourceMetadata[Key]): boolean =>
    left[key] === value || right[key] === value;
  const merged: SourceMetadata = {
    ...Object.fromEntries(Object.entries(right).filter(([key]) => DESCRIBES_ROWS.test(key))),
    ...left,
    'as-of': earlier(left['as-of'], right['as-of']),
    'retrieved-at': earlier(left['retrieved-at'], right['retrieved-at']),
    completeness: either('completeness', 'unknown')
      ? 'unknown'
      : either('completeness', 'partial')
        ? 'partial'
        : 'complete',
    freshness: either('freshness', 'unknown')
      ? 'unknown'
      : either('freshness', 'stale')
        ? 'stale'
        : 'current',
  };
  if (right.availability !== 'unavailable' || left.availability === 'unavailable') return merged;
  // Daily counts that are unavailable would read as zero runs, so even a left join cannot do without them.
  if (isOptional && right['aggregate-version'] !== 1) {
    return { ...merged, completeness: merged.completeness === 'unknown' ? 'unknown' : 'partial' };
  }
  return { ...merged, availability: 'unavailable', 'query-diagnostic': right['query-diagnostic'] };
}

function earlier(a = '', b = ''): string {
  return a && (!b || a < b) ? a : b;
}
