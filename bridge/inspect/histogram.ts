/** Equal bins from `start` on. A bin holds its start, and the last one its end as well. */
export interface Histogram {
  least: number;
  greatest: number;
  start: number;
  binWidth: number;
  counts: number[];
}

const MOST_BINS = 24;

/**
 * NaN stands for no value, and without any value there is no histogram. Each bin spans a whole number of the first
 * of `steps` that is fine enough, or of ones for whole numbers: else even data would look like a comb.
 */
export function histogramOf(numbers: Float64Array, steps: readonly number[] = []): Histogram | undefined {
  const known = numbers.filter((number) => !Number.isNaN(number));
  if (known.length === 0) return undefined;
  const least = known.reduce((a, b) => Math.min(a, b));
  const greatest = known.reduce((a, b) => Math.max(a, b));
  const step =
    steps.find((each) => greatest - least >= (each * MOST_BINS) / 2) ??
    (known.every(Number.isInteger) ? 1 : 0);
  const { start, binWidth, binCount } = step ? wholeBins(least, greatest, step) : evenBins(least, greatest);

  const counts = new Array<number>(binCount).fill(0);
  for (const number of known) counts[Math.min(Math.floor((number - start) / binWidth) || 0, binCount - 1)]!++;
  return { least, greatest, start, binWidth, counts };
}

type Bins = Pick<Histogram, 'start' | 'binWidth'> & { binCount: number };

function wholeBins(least: number, greatest: number, step: number): Bins {
  const first = Math.floor(least / step);
  const stepCount = Math.floor(greatest / step) - first + 1;
  const stepsInBin = Math.ceil(stepCount / MOST_BINS);
  return { start: first * step, binWidth: stepsInBin * step, binCount: Math.ceil(stepCount / stepsInBin) };
}

function evenBins(least: number, greatest: number): Bins {
  return {
    start: least,
    binWidth: (greatest - least) / MOST_BINS,
    binCount: least < greatest ? MOST_BINS : 1,
  };
}
