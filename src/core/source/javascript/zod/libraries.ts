export { z as zod3 } from 'zod/v3';
export { z as zod4 } from 'zod/v4';
export { zodToJsonSchema } from 'zod-to-json-schema';
