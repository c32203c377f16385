import { dirname, sep } from 'node:path';
import { watch } from 'chokidar';

/** Longer than the 50 ms in which chokidar drops a file's second change, and than an editor's truncate-and-write. */
const SETTLE_MS = 80;

/**
 * Calls `onChange` once things settle after `target`, a file or a folder of files, changed. The watch is held on
 * `ancestor`, so it outlives a target that does not exist yet, is deleted, or is replaced by a rename.
 */
export async function watchPath(
  ancestor: string,
  target: string,
  onChange: () => void,
): Promise<() => Promise<void>> {
  const isWatched = (path: string): boolean =>
    path === ancestor || path === target || dirname(path) === target || target.startsWith(path + sep);
  const watcher = watch(ancestor, {
    ignoreInitial: true,
    followSymlinks: false,
    ignorePermissionErrors: true,
    // Chokidar writes paths with forward slashes on every system.
    ignored: (path) => !isWatched(path.replaceAll('/', sep)),
  });
  let timer: NodeJS.Timeout | undefined;
  const settle = (): void => {
    clearTimeout(timer);
    timer = setTimeout(onChange, SETTLE_MS);
  };
  // A watch that fails, as when the system has none left, costs live reloading only: saves still check versions.
  watcher.on('all', settle).on('error', settle);
  await new Promise<void>((resolve) => watcher.once('ready', resolve));
  return () => {
    clearTimeout(timer);
    return watcher.close();
  };
}
