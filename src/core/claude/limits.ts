export const API_VERSION = '2026-10-21';

export const API_LIMITS = {
  nameLength: 128,
  /** What other providers, and this API until August 2026, allow. */
  portableNameLength: 64,
  propertyKeyLength: 64,
  cacheBreakpoints: 4,
  deferredTools: 10_000,
  messages: 100_000,
  minThinkingBudget: 1024,
  /** With a beta header. */
  batchOutputTokens: 300_000,
} as const;

export const FIRST_LONG_BATCH_VERSION = 4.6;

export const TOOL_NAME = new RegExp(`^[a-zA-Z0-9_-]{1,${API_LIMITS.nameLength}}$`);
/** For the keys of the top-level `properties` only. */
export const PROPERTY_KEY = new RegExp(`^[a-zA-Z0-9_.-]{1,${API_LIMITS.propertyKeyLength}}$`);

/** Totals over all strict tools of one request. Published for models up to 5.5. */
export const STRICT_LIMITS = { tools: 20, optional: 24, unions: 16 } as const;

/** Strict schemas of this many bytes and more have been refused as too large a grammar. No limit is published. */
export const REFUSED_STRICT_BYTES = 7000;

/** Later models refuse non-standard keywords, write properties in any order, and have no published limits. */
export const LAST_EARLY_STRICT_VERSION = 5.5;

/** Keywords that `strict` takes, some of them with certain values only. */
export const STRICT_KEYWORDS: ReadonlySet<string> = new Set([
  'type',
  'title',
  'description',
  'default',
  'enum',
  'const',
  'format',
  'pattern',
  'items',
  'minItems',
  'properties',
  'required',
  'additionalProperties',
  'anyOf',
  'allOf',
  '$ref',
  '$defs',
  'definitions',
]);

/** Constraints that `strict` refuses. It takes `minItems` up to 1. */
export const STRICT_REFUSED_CONSTRAINTS: ReadonlySet<string> = new Set([
  'minimum',
  'exclusiveMinimum',
  'maximum',
  'exclusiveMaximum',
  'multipleOf',
  'minLength',
  'maxLength',
  'minItems',
  'maxItems',
  'uniqueItems',
  'contains',
  'minContains',
  'maxContains',
  'unevaluatedItems',
  'prefixItems',
]);

export const STRICT_FORMATS: readonly string[] = [
  'date-time',
  'time',
  'date',
  'duration',
  'email',
  'hostname',
  'uri',
  'ipv4',
  'ipv6',
  'uuid',
];

/** What writing to the cache costs, as a multiple of the input price, by `ttl`. */
export const CACHE_WRITE_MULTIPLIER = { '5m': 1.25, '1h': 2 } as const;

/** US dollars for one web search, besides its tokens. */
export const WEB_SEARCH_FEE = 0.01;
