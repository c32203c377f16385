/** What programs may import from the package. */
export { QueryError } from '../engine/query-error.js';
export type { Query, Row } from '../engine/query.js';
export { runQuery, type RunQueryInput } from '../engine/run-query.js';
export { checkPreview } from '../validators/check-preview.js';
export type { CheckResult, Problem } from '../validators/problem.js';
