export async function timed(action) {
  const start = performance.now();
  const result = await action();
  return { result, time: performance.now() - start };
}

export function median(numbers) {
  const sorted = numbers.toSorted((left, right) => left - right);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

export function geometricMean(numbers) {
  return Math.exp(numbers.reduce((sum, number) => sum + Math.log(number), 0) / numbers.length);
}

/** By nearest rank, so it is always one of the numbers. */
export function percentile(numbers, percent) {
  return numbers.toSorted((left, right) => left - right)[Math.ceil((numbers.length * percent) / 100) - 1];
}
