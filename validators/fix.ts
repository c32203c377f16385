import type { Problem, Range } from './problem.js';

/** An insertion has an empty range. */
export interface TextEdit {
  readonly range: Range;
  readonly newText: string;
}

export interface Fix {
  /** Says what changes, and so whether the answer does. */
  readonly title: string;
  /** In reading order. Their ranges are in the text that was checked, and neither overlap nor touch. */
  readonly edits: readonly TextEdit[];
}

/** Each of the fixes removes the problem by itself. The best comes first, and there may be none. */
export interface FixableProblem extends Problem {
  readonly fixes: readonly Fix[];
}

/** Advice that rests on the user's data. It is no `Problem`, so that it cannot slip into what a model is shown. */
export interface DataWarning {
  readonly fromData: FixableProblem;
}
