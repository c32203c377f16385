import type { Request, RequestHandler, Response } from 'express';
import type { Access } from './access.js';

const loopbackHost = /^(localhost|127(\.\d{1,3}){3}|\[::1\])(:\d+)?$/i;

/** A site that points its own name at this machine still sends that name. */
export const requireLoopbackHost: RequestHandler = (request, response, next) => {
  if (loopbackHost.test(request.headers.host ?? '') && request.url.startsWith('/')) next();
  else response.status(421).type('text').send('invalid request host\n');
};

export const requireOwnOrigin: RequestHandler = (request, response, next) => {
  const { origin, host, 'sec-fetch-site': site } = request.headers;
  const isForeignOrigin = origin !== undefined && origin !== `http://${host}`;
  // Another port of this machine counts as the same site.
  const isForeignSite = (site === 'cross-site' || site === 'same-site') && !isOpeningPage(request);
  if (isForeignOrigin || isForeignSite) response.status(403).type('text').send('invalid request origin\n');
  else next();
};

/** A host such as Copilot links to the page or frames it from its own origin. The page itself holds no secret. */
function isOpeningPage({ method, path, headers }: Request): boolean {
  return method === 'GET' && path === '/' && headers['sec-fetch-mode'] === 'navigate';
}

export function requireToken(access: Access, publicPaths: Iterable<string>): RequestHandler {
  const open = new Set(publicPaths);
  return (request, response, next) => {
    if (open.has(request.path) || access.hasToken(request)) next();
    else refuseAccess(response);
  };
}

export function refuseAccess(response: Response): void {
  response
    .status(401)
    .set('WWW-Authenticate', 'Bearer')
    .json({ error: 'dashboard access token is required' });
}
