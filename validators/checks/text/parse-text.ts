import { Composer, CST, type Document, isCollection, isMap, isScalar, Lexer, Parser, visit } from 'yaml';
import { MAX_NESTING } from '../../limits.js';
import { codes, type ErrorCode } from '../../schema/error-codes.js';
import * as say from '../wording/text.js';
import { lineStartOf } from './lines.js';

/** From one offset up to, but not including, another. */
export type Span = readonly [start: number, end: number];

/** Why a text cannot be checked any further. */
export interface Refusal {
  readonly code: ErrorCode;
  readonly message: string;
  readonly span: Span;
}

const closings = new Map([
  ['[', ']'],
  ['{', '}'],
  ['"', '"'],
  ["'", "'"],
]);
const bannedTokens = new Map([
  ['alias', say.alias],
  ['tag', say.tag],
]);

/** Reads text as one YAML mapping. Only the first syntax error is given, since the rest mostly follow from it. */
export function parseText(text: string): Document.Parsed | Refusal {
  const documents = composeText(text);
  if (!Array.isArray(documents)) return documents;
  const [first, second] = documents as [Document.Parsed, Document.Parsed?];
  const broken = documents.find((document) => document.errors.length > 0);
  if (broken) return syntaxError(broken, text);
  if (second) {
    return {
      code: codes.documentShape,
      message: say.secondDocument,
      span: [second.range[0], second.range[1]],
    };
  }
  if (isMap(first.contents)) return first;
  return { code: codes.documentShape, message: say.notAMapping, span: [first.range[0], first.range[1]] };
}

/** The documents in a text, at least one, each holding its syntax errors and whatever could be read despite them. */
export function composeText(text: string): Document.Parsed[] | Refusal {
  const tokens = refuseBareReturn(text) ?? tokenise(text);
  if (!Array.isArray(tokens)) return tokens;
  // Repeated keys have a code of their own, and a %YAML 1.1 line must not turn text into dates.
  const composer = new Composer({
    uniqueKeys: false,
    stringKeys: true,
    schema: 'core',
    merge: false,
    logLevel: 'error',
  });
  return [...composer.compose(tokens, true, text.length)];
}

/** YAML and every editor end a line there. Our parser does not, so a comment would swallow the next line. */
function refuseBareReturn(text: string): Refusal | undefined {
  const end = text.search(/\r(?!\n)/);
  if (end < 0) return undefined;
  return { code: codes.syntax, message: say.bareReturn, span: [lineStartOf(text, end), end] };
}

/** Stops at the first alias, tag or excess of nesting, before anything recurses or expands. */
function tokenise(text: string): CST.Token[] | Refusal {
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  let documents = 0;
  let isContent = false;
  for (const lexeme of new Lexer().lex(text)) {
    const span: Span = [parser.offset, parser.offset + lexeme.length];
    const ban = isContent ? undefined : bannedTokens.get(CST.tokenType(lexeme) ?? '');
    if (ban) return { code: codes.syntax, message: ban, span };
    // The parser's stack also holds the document, and the scalar being read.
    if (parser.stack.length > MAX_NESTING + 2) return { code: codes.syntax, message: say.tooDeep, span };
    isContent = !isContent && lexeme === CST.SCALAR;
    for (const token of parser.next(lexeme)) {
      tokens.push(token);
      // Whatever follows would only add errors that are never shown.
      if (token.type === 'error' || (token.type === 'document' && ++documents > 1)) return tokens;
    }
  }
  return [...tokens, ...parser.end()];
}

function syntaxError(document: Document.Parsed, text: string): Refusal {
  const { code, pos } = document.errors.reduce((first, error) =>
    error.pos[0] < first.pos[0] ? error : first,
  );
  const foreign = say.foreignSyntax.find(({ sign }) => sign.test(text));
  if (foreign) {
    return { code: codes.syntax, message: foreign.message, span: [text.search(foreign.sign), text.length] };
  }
  const opening = unclosedOpening(document, text, pos[0]);
  if (opening !== undefined) {
    return { code: codes.syntax, message: say.neverClosed(text[opening]!), span: [opening, opening + 1] };
  }
  // The parser points at one character, or at the indentation. The rest of the line is easier to see.
  const start = code === 'BLOCK_AS_IMPLICIT_KEY' ? overIndentedLine(text, pos[0]) : pos[0];
  const [indentation] = /^[ \t]*/.exec(text.slice(start))!;
  const cause = indentation.includes('\t') ? 'TAB_AS_INDENT' : indentation ? 'BAD_INDENT' : code;
  return {
    code: codes.syntax,
    message: say.badSyntax(cause),
    span: [start + indentation.length, text.length],
  };
}

/** A key that is indented too far reads as part of the value above it, which is where the parser points. */
function overIndentedLine(text: string, valueStart: number): number {
  const lineWithoutColon = /^[^:\n]*\n/.exec(text.slice(valueStart));
  return valueStart + (lineWithoutColon?.[0].length ?? 0);
}

/** The parser notices an open bracket or quote only where it gives up, which may be lines later. */
function unclosedOpening(document: Document.Parsed, text: string, errorOffset: number): number | undefined {
  let innermost: number | undefined;
  visit(document, {
    Node(_, node) {
      const isBracketed = isCollection(node) ? node.flow : isScalar(node);
      if (!isBracketed || !node.range || node.range[0] > errorOffset) return;
      const [start, end] = node.range;
      const closing = closings.get(text[start]!);
      if (closing && (end - start < 2 || text[end - 1] !== closing)) innermost = start;
    },
  });
  return innermost;
}
