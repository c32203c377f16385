// Loaded into the server with `--import`, and so into each of its threads, which then report what they hold.
import { once } from 'node:events';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { BroadcastChannel, isMainThread } from 'node:worker_threads';

function heldBytes() {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

const threads = new BroadcastChannel('heap');
if (isMainThread) {
  process.on('message', async (question) => {
    if (question !== 'heap') return;
    threads.postMessage('heap');
    const [{ data: engine }] = await once(threads, 'message');
    process.send({ main: heldBytes(), engine });
  });
} else {
  threads.onmessage = () => threads.postMessage(heldBytes());
}
threads.unref();
