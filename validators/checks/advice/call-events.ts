/** How the rows of `tools` relate to calls. */
import { mcpCalls } from '../../catalog/sources/tools.js';

export const CALL_STARTS: readonly unknown[] = mcpCalls.where[1]!.in!;
export const CALL_END = 'tool.execution_complete';
/** The statuses of a call whose result is known. */
export const CALL_RESULTS: readonly unknown[] = ['success', 'failure', 'error'];
