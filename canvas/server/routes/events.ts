import { Router } from 'express';
import type { CanvasContext, Topic } from '../context.js';

const KEEPALIVE_MS = 20_000;

/** One stream for every kind of change, since a browser allows only six connections to a host. */
export function eventRoutes({ changes }: CanvasContext): Router {
  return Router().get('/events', (_request, response) => {
    const send = (topic: Topic): void => void response.write(`data: ${topic}\n\n`);
    const keepAlive = (): void => void response.write(': keepalive\n\n');
    const timer = setInterval(keepAlive, KEEPALIVE_MS);
    changes.on('change', send);
    response.on('close', () => {
      clearInterval(timer);
      changes.off('change', send);
    });
    response.type('text/event-stream');
    keepAlive();
  });
}
