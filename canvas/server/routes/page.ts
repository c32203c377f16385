import { join } from 'node:path';
import express, { Router } from 'express';

/** The built page. Its files are public, since they hold no data. */
export function pageRoutes(folder: string): Router {
  return (
    Router()
      // Without `root`, Express refuses a file below a dot folder such as `.copilot`.
      .get('/', (_request, response) => response.sendFile('index.html', { root: folder }))
      .use(
        '/assets',
        express.static(join(folder, 'assets'), {
          fallthrough: false,
          redirect: false,
          // An asset's name holds a hash of its content.
          setHeaders: (response) => response.setHeader('Cache-Control', 'max-age=31536000, immutable'),
        }),
      )
  );
}
