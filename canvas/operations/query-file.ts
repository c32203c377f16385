import { Document } from 'yaml';
import { UserError } from '../../bridge/workspace/user-error.js';
import { readPreview } from '../../validators/check-preview.js';
import { readQuery } from '../../validators/check-query.js';
import { parseText } from '../../validators/checks/text/parse-text.js';
import type { Problem } from '../../validators/problem.js';
import type { Dashboard } from '../../validators/schema/document.js';
import { problemLine } from './check.js';
import { readDocumentFile } from './document-files.js';

/** Queries, and which of them to answer. */
export interface Question extends Pick<Dashboard, 'queries' | 'defaults'> {
  readonly names: readonly string[];
}

/** Reads a preview or one bare query. Without a name, a preview asks for the queries that its views read. */
export async function readQueryFile(file: string, name?: string): Promise<Question> {
  const { path, text } = await readDocumentFile(file);
  const question = isBareQuery(text) ? bareQuestion(path, text) : previewQuestion(path, text);
  if (name === undefined) return question;
  const declared = (question.queries ?? []).map((query) => query.name);
  if (!declared.includes(name)) {
    throw new UserError(`${path} has no query named "${name}"; --name takes ${declared.join(', ')}.`);
  }
  return { ...question, names: [name] };
}

/** Text that does not parse gets the same error either way. */
function isBareQuery(text: string): boolean {
  const parsed = parseText(text);
  return parsed instanceof Document && !parsed.has('dashboard') && !parsed.has('language-version');
}

function bareQuestion(path: string, text: string): Question {
  const { query, errors } = readQuery(text);
  if (!query) throw refusal(path, errors);
  return { queries: [query], names: [query.name] };
}

function previewQuestion(path: string, text: string): Question {
  const { document, errors } = readPreview(text);
  if (!document) throw refusal(path, errors);
  const { queries, defaults, pages } = document.dashboard;
  const sources = pages.flatMap(({ views }) => views.map(({ data }) => data.source));
  return { queries, defaults, names: [...new Set(sources)] };
}

export function refusal(file: string, errors: Problem[]): UserError {
  return new UserError(errors.map((error) => problemLine(file, error)).join('\n'));
}
