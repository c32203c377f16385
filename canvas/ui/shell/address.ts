import { Store } from '../store.js';

/** The hash of the page's address: `#/<route>/<argument>?<parameters>`. */
export const address = new Store(location.hash);

addEventListener('hashchange', () => address.set(location.hash));

export function navigate(hash: string, { replace = false } = {}): void {
  history[replace ? 'replaceState' : 'pushState'](null, '', hash);
  address.set(location.hash);
}

export interface Place {
  route: string;
  argument: string;
  parameters: URLSearchParams;
}

export function parseAddress(hash: string): Place {
  const [, route = '', argument = '', query] = /^#\/([^/?]*)\/?([^?]*)\??(.*)$/.exec(hash) ?? [];
  try {
    return { route, argument: decodeURIComponent(argument), parameters: new URLSearchParams(query) };
  } catch {
    return { route, argument, parameters: new URLSearchParams(query) };
  }
}

export function documentAddress(key: string): string {
  if (key === 'new' || key === 'file') return `#/${key}`;
  return `#/views/${encodeURIComponent(key.replace(/^([^.]+)\.yaml$/, '$1'))}`;
}

/** The key of the document at a place, for a place that shows one. A view's address may leave out `.yaml`. */
export function documentKeyAt({ route, argument }: Place): string {
  if (route !== 'views') return route;
  return argument.includes('.') ? argument : `${argument}.yaml`;
}
