import { MAX_DOCUMENT_LENGTH } from '../../../validators/limits.js';
import { GenerationError } from './generation-error.js';
import { improvedWording, type Wording } from './requests.js';

const MAX_EXPLANATION_LENGTH = 600;
const rootKey = /^(?:language-version|dashboard):|^ *\{\s*"(?:language-version|dashboard)"/m;

/** The document in an answer, without the fence or chatter that models add. It is not validated here. */
export function documentIn(raw: string): string {
  // Some local models think aloud first, drafts included.
  const answer = raw.replace(/^\s*<think>[^]*?<\/think>/, '').replaceAll('\r\n', '\n');
  const block = [...fencedBlocksIn(answer), answer].find((text) => rootKey.test(text));
  if (block === undefined) throw withoutDocument(answer.replace(/`{3,}\w*/g, '').trim());
  const start = block.search(rootKey);
  // Comments may lead a document, but a sentence may not.
  const isLedByProse = /^(?!\s*(?:#|---|$))/m.test(block.slice(0, start).trimEnd());
  const document = `${block.slice(isLedByProse ? start : 0).trim()}\n`;
  if (document.length > MAX_DOCUMENT_LENGTH) throw new GenerationError('oversized');
  return document;
}

export function wordingIn(answer: string): Wording {
  try {
    return improvedWording.parse(JSON.parse(answer.slice(answer.indexOf('{'), answer.lastIndexOf('}') + 1)));
  } catch {
    throw new GenerationError('unusable-wording');
  }
}

/** A fence that is never closed runs to the end. */
function fencedBlocksIn(answer: string): string[] {
  const blocks = answer.matchAll(/^( *)(`{3,})[^\n`]*\n([^]*?)(?:^\1\2`* *$|(?![^]))/gm);
  return [...blocks].map(([, indent, , text]) => text!.replace(new RegExp(`^${indent}`, 'gm'), ''));
}

function withoutDocument(prose: string): GenerationError {
  if (!prose) return new GenerationError('empty');
  const said = prose.length > MAX_EXPLANATION_LENGTH ? `${prose.slice(0, MAX_EXPLANATION_LENGTH)}…` : prose;
  return new GenerationError('prose', `“${said}”`);
}
