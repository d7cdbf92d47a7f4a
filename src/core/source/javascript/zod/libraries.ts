import { z as zod4 } from 'zod/v4';

// Zod would try `eval` to make its parsers faster, which the page's policy forbids and reports.
zod4.config({ jitless: true });

export { z as zod3 } from 'zod/v3';
export { zodToJsonSchema } from 'zod-to-json-schema';
export { zod4 };
