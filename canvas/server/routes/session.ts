import { Router } from 'express';
import type { CanvasContext } from '../context.js';
import { refuseAccess } from '../guards.js';

/** Trades a launched browser's single-use code, sent as the bearer, for the token. */
export function sessionRoutes({ access }: CanvasContext): Router {
  return Router().post('/session', (request, response) => {
    if (access.spendCode(request)) response.json({ token: access.token });
    else refuseAccess(response);
  });
}
