import { LanguageClient } from './language-client.js';

/** The one language worker of a page, started by its first call. */
export const language = new LanguageClient(
  () => new Worker(new URL('language-worker.ts', import.meta.url), { type: 'module' }),
);
