import type { Caveat } from './view-data.js';

/** The words that go with a figure wherever it is shown. */
export function describeCaveat(caveat: Caveat): string {
  if (caveat.kind === 'not-collected') return 'not collected';
  return `${caveat.kind === 'lower-bound' ? 'at least' : 'approximate'}; ${describeCoverage(caveat)}`;
}

export function describeCoverage({ known, total }: { known: number; total: number }): string {
  return `known for ${known.toLocaleString('en')} of ${total.toLocaleString('en')}`;
}
