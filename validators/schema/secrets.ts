const secretForms = [
  /-----BEGIN/,
  /^(?:gh[pousr]|github_pat)_\w+$/i,
  /^sk-[a-z0-9]+$/i,
  /^AKIA[A-Z0-9]{16}$/,
  /^AIza[\w-]{20,}$/,
  /^xox[baprs]-[A-Za-z0-9-]+$/,
];

/** Whether the text has the form of a private key or of a well-known kind of token. */
export function looksSecret(text: string): boolean {
  return secretForms.some((form) => form.test(text.trim()));
}
