import type { TimeRange } from '../github/collector/contract.js';
import { readCoverage } from '../github/collector/coverage-record.js';
import type { RecordStore } from '../storage/record-store.js';

/** Takes back the claim that the time before `before` was collected, so that it can be collected again. */
export function trimCoverage(records: RecordStore, before: number): void {
  const start = new Date(before).toISOString();
  const trim = (ranges: TimeRange[]): TimeRange[] =>
    ranges
      .filter(({ to }) => Date.parse(to) > before)
      .map(({ from, to }) => ({ from: Date.parse(from) < before ? start : from, to }));
  for (const coverage of readCoverage(records)) {
    records.put('transactions', {
      ...coverage,
      summaries: trim(coverage.summaries),
      artifacts: trim(coverage.artifacts),
    });
  }
}
