import type { WrittenQuery, WrittenView } from '../../schema/written.js';
import type { Part, Place } from '../part.js';

/** What advice is given on. It may have errors elsewhere. */
export interface Subject {
  readonly queries: readonly Part<WrittenQuery>[];
  readonly views: readonly Part<WrittenView>[];
}

/** Warns of something valid that would mislead. */
export interface AdviceRule {
  readonly code: `ADVICE-${string}`;
  find(subject: Subject): { place: Place; message: string }[];
}
