/** A request that the server answers with 400: the query is at fault, not the data or the engine. */
export class QueryError extends Error {
  override name = 'QueryError';
  /** The query at fault, where one is. */
  queryId = '';
}

/** A request that does not decode. */
export class InvalidRequestError extends QueryError {
  override name = 'InvalidRequestError';
}

/** A query that would hold more in memory than it may. The server answers 422. */
export class PlanTooLargeError extends QueryError {
  override name = 'PlanTooLargeError';
}

/** The caller no longer wants the answer. */
export class CancelledError extends Error {
  override name = 'CancelledError';
}
