const opensBlock = /(:|:\s+[|>][+-]?|[[{])\s*(\s#.*)?$/;
const startsMapping = /^[\w"'-]+:(\s|$)/;

/** The indentation of a new line, given the YAML before the caret on the line that is being ended. */
export function indentAfter(line: string): string {
  const [, margin = '', dashes = '', content = ''] = /^(\s*)((?:-(?:\s+|$))*)(.*)$/.exec(line) ?? [];
  if (content.startsWith('#')) return margin;
  // After `- key: value` comes the item's next key; after `- value`, the next item.
  const keyColumn = startsMapping.test(content) ? margin + ' '.repeat(dashes.length) : margin;
  return opensBlock.test(content) ? `${keyColumn}  ` : keyColumn;
}
