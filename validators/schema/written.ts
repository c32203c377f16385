/** The parts of a full dashboard, as the checks see them: typed by form, with no rule between parts assumed. */
import type * as z from 'zod';
import type { documentSchema } from './dashboard.js';
import type { query } from './query.js';
import type { view } from './view.js';

export type WrittenDocument = z.infer<typeof documentSchema>;
export type WrittenDashboard = WrittenDocument['dashboard'];
export type WrittenPage = WrittenDashboard['pages'][number];
export type WrittenQuery = z.infer<typeof query>;
export type WrittenView = z.infer<typeof view>;
export type WrittenEncoding = NonNullable<WrittenView['encoding']>;
export type WrittenField = NonNullable<WrittenEncoding['x']>;
export type WrittenAction = NonNullable<WrittenDashboard['cli-actions']>[number];
export type WrittenCard = NonNullable<WrittenDashboard['card-templates']>[number];
export type WrittenDrill = NonNullable<WrittenCard['drill']>;
