import { UserError } from '../../../workspace/user-error.js';
import type { RepositoryName } from '../../model/records.js';
import { fileOnDisk } from '../../reading/evidence-file.js';
import { readText } from '../../reading/read-text.js';
import { requireRepository } from './repository-names.js';

const MAX_CHARACTERS = 4 * 2 ** 20;
const HEADING =
  /^(repo(s|sitory|sitories)?|name|(full|repo(sitory)?)[ _-]?name|name[ _-]?with[ _-]?owner|url):?$/i;

/** Reads a list of repositories, as typed, saved from one column of a spreadsheet, or printed by `gh repo list`. */
export async function readRepositoriesFile(path: string, host: string): Promise<RepositoryName[]> {
  const names = (await textOf(path))
    .split(/\r\n?|\n/)
    .flatMap((line, index) =>
      entriesOf(line).map((entry) => requireRepository(entry, host, `${path}, line ${index + 1}`)),
    );
  if (names.length === 0)
    throw new UserError(`${path} names no repository; put one OWNER/NAME on each line.`);
  return names;
}

function entriesOf(line: string): string[] {
  const content = line
    // After a name, `gh repo list` prints a description, the visibility and a time.
    .replace(/\t[^\t]*\t(public|private|internal)\b.*/, '')
    .replace(/(^|\s)#.*/, '')
    .replace(/^\s*[-*]\s/, '');
  const entries = content.split(/[\s,;"'[\]]+/).filter(Boolean);
  return HEADING.test(entries.join(' ')) ? [] : entries;
}

async function textOf(path: string): Promise<string> {
  let text = '';
  for await (const piece of readText(fileOnDisk(path, 0))) {
    if ((text += piece).length > MAX_CHARACTERS) {
      throw new UserError(`${path} is over 4 MiB, too large for a list of repositories; check the path.`);
    }
  }
  return text;
}
