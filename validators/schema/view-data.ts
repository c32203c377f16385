import type * as z from 'zod';
import { pageArguments } from './actions.js';
import {
  flag,
  isPlainHttpsAddress,
  listOf,
  mapping,
  oneOf,
  optional,
  required,
  text,
  textThat,
  timestamp,
  wholeNumber,
} from './building-blocks.js';
import { coded, codes } from './error-codes.js';
import { scope, timeWindow, viewFilters } from './narrowing.js';
import { directions } from './query-analysis.js';

function ofMetadata<Schema extends z.ZodType>(schema: Schema): Schema {
  return coded(schema, { malformed: codes.metadata, unknownWord: codes.metadata });
}

const provenanceLink = mapping({
  relation: required(
    ofMetadata(
      oneOf({
        organization: 'An organization.',
        repository: 'A repository.',
        workflow: 'A workflow.',
        run: 'A run.',
        issue: 'An issue.',
        'pull-request': 'A pull request.',
        evidence: 'Evidence.',
        external: 'Anything else.',
      }),
    ),
    'What the link leads to.',
  ),
  href: required(
    ofMetadata(textThat(isPlainHttpsAddress, 'an HTTPS address without credentials')),
    'The address.',
  ),
  label: required(text, 'The text of the link.'),
});

const sourceMetadata = mapping({
  'source-id': required(text, 'Names the data.'),
  'source-kind': required(text, 'What kind of data it is.'),
  'as-of': required(ofMetadata(timestamp), 'The time that the data describes.'),
  'retrieved-at': required(ofMetadata(timestamp), 'When it was fetched.'),
  completeness: required(
    ofMetadata(
      oneOf({ complete: 'Nothing is missing.', partial: 'Some is missing.', unknown: 'Nobody knows.' }),
    ),
    'Whether all the data is there.',
  ),
  freshness: required(
    ofMetadata(oneOf({ fresh: 'Recent enough.', stale: 'Too old.', unknown: 'Nobody knows.' })),
    'Whether the data is recent.',
  ),
  availability: optional(
    ofMetadata(
      oneOf({
        available: 'There are rows.',
        empty: 'There is no row.',
        unavailable: 'It could not be read.',
      }),
    ),
    'Whether the data could be read.',
  ),
  'coverage-start': optional(ofMetadata(timestamp), 'The start of the time covered.'),
  'coverage-end': optional(ofMetadata(timestamp), 'The end of the time covered.'),
  'provenance-link': optional(ofMetadata(provenanceLink), 'Where the data came from.'),
});

const ordering = mapping({
  field: required(text, 'A field that the view encodes, or the name of one of its aggregates.'),
  direction: required(coded(oneOf(directions), { unknownWord: codes.reference }), 'Which end comes first.'),
});

export const viewData = mapping({
  source: optional(text, 'The query that the view shows. A full dashboard may name a table too.'),
  sources: optional(text.array(), 'The tables or queries that an element reads.'),
  scope: optional(scope, 'Keeps the rows of some organizations, repositories or workflows.'),
  time: optional(timeWindow, 'Keeps the rows of a time window.'),
  filters: optional(viewFilters, 'Keeps rows by value. A missing value matches only "unknown".'),
  limit: optional(
    coded(wholeNumber(1), codes.reference),
    'The most rows to show. A preview needs one of at most 200.',
  ),
  'order-by': optional(
    coded(listOf(coded(ordering, codes.reference)), codes.reference),
    'Sorts what the view shows. A ranking needs it, since charts otherwise sort by x.',
  ),
  'query-context': optional(flag, "False ignores the page's filters and time window."),
  'source-metadata': optional(
    ofMetadata(sourceMetadata),
    'States where the data came from, and how good it is.',
  ),
  arguments: optional(pageArguments, "Keeps the rows that match parameters of the page's address."),
  'route-field': optional(text, "Keeps the rows where this field equals the page's route value."),
  'partial-source': optional(text, 'A quicker query that a table shows until its source arrives.'),
});
