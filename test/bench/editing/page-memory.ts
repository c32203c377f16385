import { on } from 'node:events';

/** Minified code keeps no class names, so an instance is known by fields that only its class has. */
const TELLING_FIELDS = {
  'Monaco models': ['_undoRedoService', '_tokenizationTextModelPart'],
  'Vega views': ['_scenegraph', '_runtime'],
};

/** What a page and its workers hold after a full collection: bytes of heap, and counts of what tends to leak. */
export async function pageMemory(page) {
  const session = await page.context().newCDPSession(page);
  const heap = await heapOf((method) => session.send(method));
  const { nodes, jsEventListeners } = await session.send('Memory.getDOMCounters');
  const bytes = { "The page's heap": heap, "Its workers' heaps": await workersHeap(session) };
  const counts = { 'DOM nodes': nodes, 'Event listeners': jsEventListeners, ...(await instances(session)) };
  await session.detach();
  return { bytes, counts };
}

async function heapOf(send) {
  await send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize } = await send('Runtime.getHeapUsage');
  return usedSize + backingStorageSize;
}

/** Playwright opens no session with a worker, so its messages go through the page's. */
async function workersHeap(session) {
  const { targetInfos } = await session.send('Target.getTargets');
  let bytes = 0;
  for (const { targetId } of targetInfos.filter(({ type }) => type === 'worker')) {
    const { sessionId } = await session.send('Target.attachToTarget', { targetId, flatten: false });
    bytes += await heapOf(async (method) => {
      const replies = on(session, 'Target.receivedMessageFromTarget');
      const message = JSON.stringify({ id: 1, method });
      await session.send('Target.sendMessageToTarget', { sessionId, message });
      for await (const [reply] of replies) {
        const { id, result } = JSON.parse(reply.message);
        if (id) return result;
      }
    });
    await session.send('Target.detachFromTarget', { sessionId });
  }
  return bytes;
}

async function instances(session) {
  const { result: prototype } = await session.send('Runtime.evaluate', { expression: 'Object.prototype' });
  const { objects } = await session.send('Runtime.queryObjects', { prototypeObjectId: prototype.objectId });
  const { result } = await session.send('Runtime.callFunctionOn', {
    objectId: objects.objectId,
    functionDeclaration: `function (kinds) {
      const count = (fields) => this.filter((each) => fields.every((field) => Object.hasOwn(each, field))).length;
      return Object.fromEntries(Object.entries(kinds).map(([kind, fields]) => [kind, count(fields)]));
    }`,
    arguments: [{ value: TELLING_FIELDS }],
    returnByValue: true,
  });
  return result.value;
}
