import { readSyntax } from './analysis/syntax.js';
import type { Refused } from './text.js';

const style = { printWidth: 110, singleQuote: true, trailingComma: 'none', endOfLine: 'auto' } as const;

/** Tidies spacing and indentation. Comments, key order, block or flow style, JSON and line endings all stay. */
export async function format(text: string): Promise<{ text: string } | Refused> {
  if (readSyntax(text)?.errorCount !== 0) return { refusal: 'Mend the syntax error first, then format.' };
  // Prettier is larger than the rest of the worker, so it is loaded when it is first wanted.
  const prettier = await import('prettier/standalone');
  const language = isJson(text)
    ? {
        parser: 'json',
        plugins: [await import('prettier/plugins/babel'), await import('prettier/plugins/estree')],
      }
    : { parser: 'yaml', plugins: [await import('prettier/plugins/yaml')] };
  return { text: await prettier.format(text, { ...style, ...language }) };
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
