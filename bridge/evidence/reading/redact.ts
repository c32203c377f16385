const MAX_LENGTH = 200;
const MAX_SCANNED = 1000;
const EMAIL_ADDRESS = /[\p{L}\d._%+[\]-]{1,128}@[\p{L}\d-]+(\.[\p{L}\d-]+)*\.\p{L}{2,}/gu;
/** An absolute or home path of two or more parts, or a Windows one. `/fix` and `acme/shop` are neither. */
const LOCAL_PATH = /(?<![^\s"'`(=[])((file:\/\/|~)?\/[\w.-]+\/|~\/|[A-Za-z]:[\\/]|\\\\)[^\s"'`)\]]*/g;

/** Makes free text fit to store: its first line, cut short, without e-mail addresses or local paths. */
export function redact(text: string): string {
  if (text.length <= MAX_LENGTH && !/[@/\\\r\n]/.test(text)) return text;
  const line = blankPrivate(text.slice(0, MAX_SCANNED).split(/[\r\n]/, 1)[0]!);
  return line.length > MAX_LENGTH ? `${[...line].slice(0, MAX_LENGTH - 1).join('')}…` : line;
}

/** Blanks e-mail addresses and local paths. */
export function blankPrivate(text: string): string {
  const withoutAddresses = text.includes('@') ? text.replace(EMAIL_ADDRESS, '[e-mail]') : text;
  return /[/\\]/.test(text) ? withoutAddresses.replace(LOCAL_PATH, '[path]') : withoutAddresses;
}
