import { Router, type Response } from 'express';
import { z } from 'zod';
import { duplicateView } from '../../../custom-views/store/duplicate-view.js';
import { exportView } from '../../../custom-views/store/export-view.js';
import { viewLister } from '../../../custom-views/store/list-views.js';
import { deleteView, restoreView } from '../../../custom-views/store/trash.js';
import type { CanvasContext } from '../context.js';

const restoreRequest = z.object({ ticket: z.string() });
const exportRequest = z.object({ text: z.string() });

/** The library of saved views. */
export function viewRoutes({ documents: { workspace }, changes }: CanvasContext): Router {
  const listViews = viewLister(workspace);

  function answerChange(response: Response, body: object): void {
    response.json(body);
    changes.emit('change', 'files');
  }

  return Router()
    .get('/views', async (_request, response) => {
      response.json({ views: await listViews() });
    })
    .delete('/views/:name', async (request, response) => {
      answerChange(response, await deleteView(workspace, request.params.name));
    })
    .post('/views/:name/restore', async (request, response) => {
      const { name } = request.params;
      await restoreView(workspace, { name, ...restoreRequest.parse(request.body) });
      answerChange(response, { name });
    })
    .post('/views/:name/duplicate', async (request, response) => {
      answerChange(response, await duplicateView(workspace, request.params.name));
    })
    .post('/exports', async (request, response) => {
      answerChange(response, await exportView(workspace, exportRequest.parse(request.body).text));
    });
}
