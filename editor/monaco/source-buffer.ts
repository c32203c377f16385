import type { CheckResult, Problem, Range as TextRange } from '../../validators/problem.js';
import { createModel, editor, MarkerSeverity, Range } from './monaco.js';
import { replaceText } from './replace-text.js';

/** A document's text with its undo history, which outlives any one editor that shows it. */
export class SourceBuffer {
  readonly model: editor.ITextModel;
  #text: string;
  #isReplacing = false;

  /** `onEdit` hears of the user's edits only. */
  constructor(text: string, onEdit: (text: string) => void) {
    this.#text = text;
    this.model = createModel(text);
    this.model.onDidChangeContent(() => {
      if (!this.#isReplacing) onEdit((this.#text = this.model.getValue()));
    });
  }

  setText(text: string): void {
    if (text === this.#text) return;
    this.#text = text;
    this.#isReplacing = true;
    replaceText(this.model, text);
    this.#isReplacing = false;
  }

  markProblems({ errors, warnings }: Pick<CheckResult, 'errors' | 'warnings'>): void {
    editor.setModelMarkers(this.model, 'dashboard-language', [
      ...errors.map((problem) => toMarker(problem, MarkerSeverity.Error)),
      ...warnings.map((problem) => toMarker(problem, MarkerSeverity.Warning)),
    ]);
  }
}

function toMarker({ code, message, range }: Problem, severity: MarkerSeverity): editor.IMarkerData {
  return { code, message, severity, ...toMonacoRange(range) };
}

export function toMonacoRange({ start, end }: TextRange): Range {
  return new Range(start.line, start.column, end.line, end.column);
}
