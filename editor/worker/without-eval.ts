import { config } from 'zod';

// Imported before any schema is made: zod would try `new Function`, which the page's policy forbids.
config({ jitless: true });
