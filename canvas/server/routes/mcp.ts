import { Router } from 'express';
import type { CanvasContext } from '../context.js';

export function mcpRoutes({ bridge, documents: { workspace } }: CanvasContext): Router {
  return Router()
    .post('/mcp', async (request, response) => {
      // Loaded on first use, since most canvases never get this request.
      const { answerOverHttp } = await import('../../mcp/http.js');
      await answerOverHttp({ workspace, bridge }, request, response);
    })
    .all('/mcp', (_request, response) => {
      response
        .status(405)
        .set('Allow', 'POST')
        .json({ error: 'This MCP server keeps no session; use POST.' });
    });
}
