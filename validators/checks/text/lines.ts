export function lineStartOf(text: string, offset: number): number {
  return text.slice(0, offset).lastIndexOf('\n') + 1;
}

/** What stands on a line before an offset. */
export function lineBefore(text: string, offset: number): string {
  return text.slice(lineStartOf(text, offset), offset);
}

export function lineAfter(text: string, offset: number): string {
  return /^[^\r\n]*/.exec(text.slice(offset))![0];
}

export function startsLine(text: string, offset: number): boolean {
  return lineBefore(text, offset).trim() === '';
}

export function lineBreakOf(text: string): string {
  return text.includes('\r\n') ? '\r\n' : '\n';
}
