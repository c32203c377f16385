/** The first line of a generated page. */
export function notice(folder: string): string {
  return `<!-- Written by \`npm run generate\`. Edit ${folder} or scripts/generated/ instead. -->`;
}

export function table(headings: string[], rows: string[][]): string {
  return [headings, headings.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export function code(name: string): string {
  return `\`${name}\``;
}
