import { Document } from 'yaml';
import type * as z from 'zod';
import { MAX_DOCUMENT_LENGTH } from '../limits.js';
import type { CheckResult, Problem } from '../problem.js';
import { codes, type ErrorCode } from '../schema/error-codes.js';
import { looksSecret } from '../schema/secrets.js';
import { Part, type Path } from './part.js';
import { type Finding, Report } from './report.js';
import { checkStructure } from './structure.js';
import { firstLineOf, locate } from './text/locate.js';
import { parseText, type Refusal } from './text/parse-text.js';
import { rangeFinder } from './text/ranges.js';
import { checkRepeatedKeys } from './text/repeated-keys.js';
import * as say from './wording/text.js';

/** What makes a text a preview, a dashboard or a query. */
export interface Rules<Value> {
  readonly schema: z.ZodType;
  /** The code for text that is blank or too long. */
  readonly sizeCode: ErrorCode;
  /** Reports what breaks the rules between parts, and returns advice. */
  check(root: Part<Value>, report: Report): Finding[];
}

const BYTE_ORDER_MARK = '\uFEFF';

/** The whole trip from text to problems. `value` is there when the text is accepted. */
export function checkText<Value>(written: string, rules: Rules<Value>): CheckResult & { value?: Value } {
  const skipped = written.startsWith(BYTE_ORDER_MARK) ? 1 : 0;
  const text = written.slice(skipped);
  const parsed = refuseSize(text, rules.sizeCode) ?? parseText(text);
  if (!(parsed instanceof Document)) {
    const range = rangeFinder(text.slice(0, MAX_DOCUMENT_LENGTH), skipped)(firstLineOf(text, parsed.span));
    return {
      ok: false,
      errors: [{ code: parsed.code, message: parsed.message, path: '$', range }],
      warnings: [],
    };
  }

  const root = new Part<Value>(parsed.toJS());
  const report = new Report();
  checkStructure(root, rules.schema, report);
  checkRepeatedKeys(parsed.contents, root, report);
  // The rules trust the form of whatever has no error, which holds only if the walk above was not cut short.
  const advice = report.isFull ? [] : rules.check(root, report);

  const rangeOf = rangeFinder(text, skipped);
  const toProblem = (finding: Finding): Problem => ({
    code: finding.code,
    message: finding.message,
    path: formatPath(finding.place.path),
    range: rangeOf(locate(parsed.contents!, text, finding)),
  });
  const errors = report.findings.map(toProblem).sort(inReadingOrder);
  const warnings = advice.map(toProblem).sort(inReadingOrder);
  return errors.length > 0
    ? { ok: false, errors, warnings }
    : { ok: true, errors, warnings, value: root.raw as Value };
}

function refuseSize(text: string, code: ErrorCode): Refusal | undefined {
  if (text.length > MAX_DOCUMENT_LENGTH) return { code, message: say.tooLong, span: [0, 1] };
  return text.trim() === '' ? { code, message: say.blank, span: [0, 0] } : undefined;
}

/** Mistakes in the language come before breaches of the preview rules. */
function inReadingOrder(first: Problem, second: Problem): number {
  const byCode = Number(first.code === codes.preview) - Number(second.code === codes.preview);
  return byCode || first.range.start.offset - second.range.start.offset;
}

function formatPath(path: Path): string {
  const steps = path.map((key) =>
    typeof key === 'number' ? `[${key}]` : `.${looksSecret(key) ? '…' : key}`,
  );
  return `$${steps.join('')}`;
}
