/** Writes YAML with placeholders in the style and at the indentation of a site. */
import { parse, stringify } from 'yaml';
import type { Site } from '../completion/site.js';
import { escapeSnippet } from '../completion/suggestion.js';

/** The entries of one mapping, to follow others. */
export function writeEntries(mapping: string, site: Site): string {
  if (site.style !== 'json') return withTabStops(inYaml(mapping, site));
  return withTabStops(asJson(mapping).replace(/\n */g, ' ').slice(1, -1).trim());
}

/** The content of a mapping that is empty so far, then any further items of its list. */
export function writeMappings(mappings: readonly string[], site: Site): string {
  const { style, lineBreak } = site;
  if (style === 'json') {
    const contents = mappings.map((mapping) => asJson(mapping).slice(1, -1));
    return withTabStops(contents.join('},\n{').replaceAll('\n', lineBreak));
  }
  const separator = style === 'block' ? `${lineBreak.slice(0, -2)}- ` : ' }, { ';
  return withTabStops(mappings.map((mapping) => inYaml(mapping, site)).join(separator));
}

function inYaml(mapping: string, { style, lineBreak }: Site): string {
  if (style === 'block') return mapping.replaceAll('\n', lineBreak);
  return stringify(parse(mapping), { collectionStyle: 'flow', lineWidth: 0, singleQuote: true })
    .trim()
    .slice(1, -1)
    .trim();
}

/** An empty stop gets no quotes, since a number may go there. */
function asJson(mapping: string): string {
  return JSON.stringify(parse(mapping), null, 2).replaceAll('"«»"', '«»');
}

function withTabStops(text: string): string {
  const placeholders: string[] = [];
  return escapeSnippet(text).replace(/«(.*?)»/g, (_, placeholder: string) => {
    if (placeholder === '') return `$${placeholders.push('')}`;
    return `\${${placeholders.indexOf(placeholder) + 1 || placeholders.push(placeholder)}:${placeholder}}`;
  });
}
