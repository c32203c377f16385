import { messageOf } from '../../message-of.js';
import { request } from '../../server/request.js';
import { Store } from '../../store.js';
import type { NamedFile } from './dropped-files.js';

type Import = { state: 'running' } | { state: 'imported' | 'failed'; text: string };

/** The import that is running, or whose report has not been closed. */
export const currentImport = new Store<Import | undefined>(undefined);

export async function importFiles(files: Promise<NamedFile[]> | NamedFile[]): Promise<void> {
  currentImport.set({ state: 'running' });
  try {
    const body = new FormData();
    for (const { path, file } of await files) body.append('files', file, path);
    const { summary } = await request<{ summary: string }>('/api/canvas/import', { method: 'POST', body });
    currentImport.set({ state: 'imported', text: summary });
  } catch (error) {
    currentImport.set({ state: 'failed', text: messageOf(error) });
  }
}
