// Loaded into the server with `--import`, so that its memory and CPU time can be read on any platform.
import { isMainThread } from 'node:worker_threads';

if (isMainThread) {
  process.on('message', (question) => question === 'usage' && process.send(process.resourceUsage()));
  process.channel.unref();
}
