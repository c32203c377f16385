import { editor, Range } from './monaco.js';

/** Makes `text` the model's content in one step that can be undone, keeping the caret where the text is unchanged. */
export function replaceText(model: editor.ITextModel, text: string): void {
  const { CRLF, LF } = editor.EndOfLineSequence;
  model.pushStackElement();
  // A step of its own: Monaco redoes a step's edits before its line ends, at offsets that would then be wrong.
  model.pushEOL(text.includes('\r\n') ? CRLF : LF);
  model.pushStackElement();
  const before = model.getLinesContent();
  const after = text.split(/\r\n?|\n/);

  // At least one line is left between the common head and tail, so that the edit replaces whole lines.
  const spare = Math.min(before.length, after.length) - 1;
  let head = 0;
  let tail = 0;
  while (head < spare && before[head] === after[head]) head++;
  while (head + tail < spare && before.at(-1 - tail) === after.at(-1 - tail)) tail++;

  const lastLine = before.length - tail;
  const range = new Range(head + 1, 1, lastLine, model.getLineMaxColumn(lastLine));
  model.pushEditOperations(
    null,
    [{ range, text: after.slice(head, after.length - tail).join('\n') }],
    () => null,
  );
  model.pushStackElement();
}
