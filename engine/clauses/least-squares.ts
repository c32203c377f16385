/** How little of a term may be left, once the earlier terms are taken out of it, before the fit is singular. */
const SINGULAR = 1e-7;

/**
 * A weighted fit that takes one observation at a time, by Givens rotations. Matrix libraries want all the
 * observations at once, which for a million rows neither fits the budget nor can be cancelled.
 */
export class LeastSquares {
  /** Upper triangular, with the target as a last column. */
  #triangle: number[][] = [];
  #squares: number[] = [];

  /** An observation with a term or target that is not finite is left out. */
  add(terms: readonly number[], target: number, weight: number): void {
    const row = [...terms, target].map((value) => value * Math.sqrt(weight));
    if (!row.every(Number.isFinite)) return;
    terms.forEach((_, place) => (this.#squares[place] = (this.#squares[place] ?? 0) + row[place]! ** 2));
    for (let place = 0; place < terms.length; place++) {
      const pivot = (this.#triangle[place] ??= row.map(() => 0));
      const length = Math.hypot(pivot[place]!, row[place]!);
      if (length === 0) continue;
      const [cosine, sine] = [pivot[place]! / length, row[place]! / length];
      for (let column = place; column < row.length; column++) {
        const kept = pivot[column]!;
        pivot[column] = cosine * kept + sine * row[column]!;
        row[column] = cosine * row[column]! - sine * kept;
      }
    }
  }

  /** The fitted value for a row's terms, which is NaN after too few observations or a singular fit. */
  solve(): (terms: readonly number[]) => number {
    const size = this.#triangle.length;
    const coefficients: number[] = [];
    for (let place = size - 1; place >= 0; place--) {
      const row = this.#triangle[place]!;
      if (row[place]! <= SINGULAR * Math.sqrt(this.#squares[place]!)) return () => NaN;
      let rest = row[size]!;
      for (let column = place + 1; column < size; column++) rest -= row[column]! * coefficients[column]!;
      coefficients[place] = rest / row[place]!;
    }
    return (terms) => terms.reduce((sum, term, place) => sum + term * (coefficients[place] ?? NaN), 0);
  }
}
