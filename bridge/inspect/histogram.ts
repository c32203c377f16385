/** Equal bins from `least` on. A bin holds its start, and the last one its end as well. */
export interface Histogram {
  least: number;
  greatest: number;
  binWidth: number;
  counts: number[];
}

const MOST_BINS = 24;

/** NaN stands for no value. Without any value there is no histogram. */
export function histogramOf(numbers: Float64Array): Histogram | undefined {
  let [least, greatest, isWhole] = [Infinity, -Infinity, true];
  for (const number of numbers) {
    if (Number.isNaN(number)) continue;
    least = Math.min(least, number);
    greatest = Math.max(greatest, number);
    isWhole &&= Number.isInteger(number);
  }
  if (least > greatest) return undefined;

  // Bins of whole numbers must each span as many of them, or even data would look like a comb.
  const reach = greatest - least + Number(isWhole);
  const binWidth = isWhole ? Math.ceil(reach / MOST_BINS) : reach / MOST_BINS;
  const counts = new Array<number>(reach === 0 ? 1 : Math.min(Math.ceil(reach / binWidth), MOST_BINS)).fill(
    0,
  );
  for (const number of numbers) {
    if (Number.isNaN(number)) continue;
    counts[Math.min(Math.floor((number - least) / binWidth) || 0, counts.length - 1)]!++;
  }
  return { least, greatest, binWidth, counts };
}
