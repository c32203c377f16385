/** Holds a document against its zod definition, and turns each issue into one finding. */
import * as z from 'zod';
import { identifierPattern } from '../schema/building-blocks.js';
import { definitionAt, type Path } from '../schema/definition-at.js';
import { mistakeCodes } from '../schema/error-codes.js';
import { nearestName } from './nearest-name.js';
import type { Place } from './part.js';
import type { Report } from './report.js';
import { mustBe, unknownName } from './wording/general.js';
import * as say from './wording/structure.js';

type Issue = z.core.$ZodIssue;

export function checkStructure(root: Place, schema: z.ZodType, report: Report): void {
  const issues = schema.safeParse(root.raw).error?.issues ?? [];
  // Unknown keys go first, so that a misspelt key is not reported as a missing one too.
  const ordered = issues.toSorted(
    (first, second) => Number(isAboutKeys(second)) - Number(isAboutKeys(first)),
  );
  for (const issue of ordered) {
    const place = root.descend(issue.path as Path);
    const definition = definitionAt(schema, root.raw, issue.path as Path);
    if (isAboutKeys(issue)) {
      for (const key of issue.keys) reportUnknownKey(place, key, definition as z.ZodObject, report);
    } else if (issue.code === 'invalid_union' && !(definition instanceof z.ZodUnion)) {
      // Only the alternative that the author plainly meant is worth hearing about.
      checkStructure(place, definition, report);
    } else {
      reportValue(place, issue, definition, report);
    }
  }
}

function isAboutKeys(issue: Issue): issue is z.core.$ZodIssueUnrecognizedKeys {
  return issue.code === 'unrecognized_keys';
}

function reportUnknownKey(holder: Place, name: string, definition: z.ZodObject, report: Report): void {
  const place = holder.child(name);
  if (!report.admits(place)) return;
  const candidates = Object.keys(definition.shape);
  const suggestion = nearestName(
    name,
    candidates.filter((key) => !holder.child(key).isWritten),
  );
  const message = unknownName({ name, noun: say.keyOf(holder), candidates, suggestion });
  report.addBroken({
    place,
    kind: 'unknown-key',
    code: mistakeCodes(definition).unknownKey,
    message,
    suggestion,
  });
  if (suggestion !== undefined) holder.child(suggestion).isBroken = true;
}

function reportValue(place: Place, issue: Issue, definition: z.ZodType, report: Report): void {
  const { missing, malformed, unknownWord } = mistakeCodes(definition);
  if (!place.isWritten) {
    report.addBroken({ place, kind: 'missing', code: missing, message: say.missing(place, definition) });
  } else if (place.text && definition instanceof z.ZodEnum) {
    const names = new Set(definition.options as string[]);
    report.refer(place, { noun: say.valueFor(place), names, code: unknownWord });
  } else if (place.text && (issue.code === 'invalid_format' || issue.code === 'custom')) {
    const suggestion = asIdentifier(place.text, definition);
    report.addBroken({
      place,
      kind: 'invalid',
      code: unknownWord,
      message: mustBe(place, issue.message),
      suggestion,
    });
  } else if (issue.code === 'too_big' && issue.origin !== 'number' && issue.origin !== 'int') {
    // The items of an overlong list are still worth checking.
    report.invalid(place, malformed, say.tooMany(place, Number(issue.maximum)));
  } else {
    const isShortList = issue.code === 'too_small' && issue.origin === 'array';
    const message = isShortList ? say.tooFew(place, Number(issue.minimum)) : say.malformed(place, definition);
    report.addBroken({ place, kind: 'invalid', code: malformed, message });
  }
}

/** The text as an identifier, if that is all it takes to satisfy the definition. */
function asIdentifier(text: string, definition: z.ZodType): string | undefined {
  const words = text
    .replace(/([a-z])([A-Z])/g, '$1-$2')
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  const identifier = words?.join('-') ?? '';
  return identifierPattern.test(identifier) && definition.safeParse(identifier).success
    ? identifier
    : undefined;
}
