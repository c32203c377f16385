import * as z from 'zod';
import { documentSchema } from './dashboard.js';

/** The keys, types and enums of the language, for other editors. It leaves out the rules between parts. */
export function dashboardJsonSchema(): Record<string, unknown> {
  const { $schema, ...definitions } = z.toJSONSchema(documentSchema, { target: 'draft-7' });
  return { $schema, title: 'Dashboard Language 0.1.0', ...definitions };
}
