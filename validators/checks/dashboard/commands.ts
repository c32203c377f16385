/** Reads the command lines of `cli-actions`. Nothing here runs one. */
import { identifierPattern } from '../../schema/building-blocks.js';

const AGENT_TASK = 'gh agent-task create --from-file -';
const wordPart = /\\(.)|'([^']*)'|"((?:\\.|[^"\\])*)"|([^\s'"\\])/gs;
const word = new RegExp(`(?:${wordPart.source})+`, 'gs');
const placeholder = new RegExp(`\\{\\{(${identifierPattern.source.slice(1, -1)})\\}\\}`, 'g');

/** Placeholders that the host fills in, rather than a row. */
const hostFields = new Set(['cao-url', 'cao-repository', 'cao-repository-url']);

const dispatchOptions = new Map([
  ['--repo', /^(?:[A-Za-z0-9][A-Za-z0-9-]*\/[\w.-]+|\{\{[a-z][a-z0-9-]*\}\})$/],
  ['--ref', /^[^-]/],
  ['--raw-field', /^[A-Za-z_][\w-]*=/],
]);
const longOptions = new Map([
  ['-R', '--repo'],
  ['-f', '--raw-field'],
]);

const readOnlyCommands = [
  /^gh aw (?:status|list|logs|version)$/,
  /^gh aw env get(?: |$)/,
  /^gh cao (?:query|query-info|prompt) [a-z][a-z0-9-]*$/,
  /^gh cao modernization (?:status --repo \S+|preview --repo \S+ --action \S+ --mode \S+)$/,
];

/** The words of a command as a shell would split them, or undefined if a quote is left open. */
export function wordsOf(command: string): string[] | undefined {
  if (command.replace(word, '').trim() !== '') return undefined;
  const unquote = (_: string, escaped?: string, single?: string, double?: string, plain?: string): string =>
    escaped ?? single ?? plain ?? double!.replace(/\\(.)/gs, '$1');
  return (command.match(word) ?? []).map((text) => text.replace(wordPart, unquote));
}

export function placeholdersIn(command: string): string[] {
  return [...command.matchAll(placeholder)].map(([, name]) => name!);
}

export function rowFieldsIn(command: string): string[] {
  return [...new Set(placeholdersIn(command))].filter((name) => !hostFields.has(name));
}

export function hasStrayBraces(command: string): boolean {
  return /[{}]/.test(command.replace(placeholder, ''));
}

export function familyOf(command: string): 'extension' | 'dispatch' | 'agent-task' | undefined {
  const words = wordsOf(command) ?? [];
  if (words.length === 5 && words.join(' ') === AGENT_TASK) return 'agent-task';
  if (words[0] !== 'gh' || words.length < 3) return undefined;
  if (words[1] === 'workflow' && words[2] === 'run') return 'dispatch';
  return words[1] === 'aw' || words[1] === 'cao' ? 'extension' : undefined;
}

export function isReadOnly(command: string): boolean {
  return readOnlyCommands.some((form) => form.test(wordsOf(command)?.join(' ') ?? ''));
}

/** Whether `gh workflow run` names a workflow, followed only by the options that the language allows. */
export function isValidDispatch(command: string): boolean {
  const [workflow, ...rest] = wordsOf(command)?.slice(3) ?? [];
  while (rest.length > 0) {
    const option = rest.shift()!;
    const [, name = option, value = rest.shift()] = /^(--[a-z-]+)=(.*)$/s.exec(option) ?? [];
    if (!dispatchOptions.get(longOptions.get(name) ?? name)?.test(value ?? '')) return false;
  }
  return /^[^-]/.test(workflow ?? '');
}
