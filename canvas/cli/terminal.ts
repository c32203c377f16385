/** Control characters, and those that turn the direction of the text after them. Line ends and tabs are not among them. */
const STEERING = /(?![\n\t]|\r\n)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** Spells out whatever could steer a terminal. Within JSON text the escapes read back as the same characters. */
export function harmless(text: string): string {
  return text.replace(STEERING, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export function printMessages(messages: readonly string[]): void {
  for (const message of messages) process.stderr.write(`${harmless(message)}\n`);
}
