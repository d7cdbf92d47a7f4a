export const RUN_LIMITS = {
  /** In one file. */
  cases: 20_000,
  repeats: 100,
  /** Of one task. */
  turns: 100,
  defaultTurns: 8,
  concurrency: 32,
  /** Few enough for the lowest rate limits, and for the six connections that a browser opens to a local server. */
  defaultConcurrency: 4,
} as const;
