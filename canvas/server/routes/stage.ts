import { Router } from 'express';
import { z } from 'zod';
import type { CanvasContext } from '../context.js';

const report = z.object({ turn: z.int(), key: z.string().max(255).optional() });

/** Only a canvas that an agent drives has these. */
export function stageRoutes({ stage }: CanvasContext): Router {
  if (!stage) return Router();
  return Router()
    .get('/stage', (_request, response) => {
      response.json(stage.state);
    })
    .put('/stage', (request, response) => {
      stage.report(report.parse(request.body));
      response.json({});
    });
}
