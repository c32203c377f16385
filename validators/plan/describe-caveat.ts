import type { Caveat } from './view-data.js';

/** The words that go with a figure wherever it is shown. */
export function describeCaveat(caveat: Caveat): string {
  if (caveat.kind === 'not-collected') return 'not collected';
  const share = `known for ${caveat.known.toLocaleString('en')} of ${caveat.total.toLocaleString('en')}`;
  return `${caveat.kind === 'lower-bound' ? 'at least' : 'approximate'}; ${share}`;
}
