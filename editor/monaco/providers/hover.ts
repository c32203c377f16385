import type { languages } from '../monaco.js';
import { ask, caretAt, rangeOf } from './ask.js';

export const hoverProvider: languages.HoverProvider = {
  async provideHover(model, position, token) {
    const hover = await ask('hover', caretAt(model, position), token);
    if (!hover) return undefined;
    const heading = `**${asText(hover.name)}** · ${asText(hover.summary)}`;
    const value = [heading, ...hover.paragraphs.map(asText)].join('\n\n');
    return { range: rangeOf(model, hover.span), contents: [{ value }] };
  },
};

/** Hovers are Markdown, where a document's own words could otherwise become a link or an image. */
function asText(text: string): string {
  return text
    .trim()
    .replace(/\s+/g, ' ')
    .replace(/[!-/:-@[-`{-~]/g, '\\$&');
}
