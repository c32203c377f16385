import type { Adapter } from './adapter.js';
import { cachedJsonl } from './cached-jsonl.js';
import { logsJson } from './logs-json.js';

/** The first that recognizes a file reads it. */
export const adapters: readonly Adapter[] = [cachedJsonl, logsJson];
