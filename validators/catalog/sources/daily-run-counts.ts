import { date, number, pick, type SourceDeclaration } from '../declaration.js';
import { runRecord } from './runs.js';

export const dailyRunCounts = {
  name: 'daily-run-counts',
  grain: 'The runs that one workflow started on one UTC day.',
  pitfall:
    'Leaves out runs with no start time or workflow path. A time window takes the days whose midnight it holds, and a filter on a field that is not listed here fails.',
  time: 'day',
  from: '$dailyRunCounts',
  fields: {
    day: date('day', 'UTC day on which the runs started.'),
    ...pick(runRecord, 'organization', 'repository', 'workflow'),
    total: number('total', 'All runs; the other five counts add up to this.'),
    successful: number('successful', 'Runs that succeeded.'),
    failed: number('failed', 'Runs that failed, timed out, went stale or could not start.'),
    approval: number('approval', 'Runs that ended by asking for approval.'),
    pending: number('pending', 'Runs that had not finished when last seen.'),
    other: number('other', 'The remaining runs, such as those cancelled or skipped.'),
  },
} satisfies SourceDeclaration;
