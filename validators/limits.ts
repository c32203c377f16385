/** In UTF-16 units. */
export const MAX_DOCUMENT_LENGTH = 131_072;
/** How many mappings and lists may lie inside one another. */
export const MAX_NESTING = 64;
/** The most rows that one view of a preview may ask for. */
export const MAX_PREVIEW_ROWS = 200;
export const PREVIEW_PAGE_ID = 'query-preview';
/** No more errors than this are reported at once, which keeps a hopeless text quick to check. */
export const MAX_PROBLEMS = 200;
