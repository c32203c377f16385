import { UserError } from '../../../bridge/workspace/user-error.js';

const messages = {
  busy: 'The model is already writing for this canvas; wait for it, or cancel it where it was started.',
  empty: 'The model answered with nothing; try again.',
  oversized: 'The answer is longer than a document may be; ask for less at once.',
  'unusable-wording': 'The model did not answer with four fields that fit the limits; try again.',
};

export type FailureCode =
  keyof typeof messages | 'not-set-up' | 'prose' | 'timed-out' | 'unauthorized' | 'rate-limited' | 'failed';

export class GenerationError extends UserError {
  constructor(
    readonly code: FailureCode,
    message: string,
  ) {
    super(message);
  }

  static of(code: keyof typeof messages): GenerationError {
    return new GenerationError(code, messages[code]);
  }
}
