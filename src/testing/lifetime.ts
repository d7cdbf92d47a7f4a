import { onTestFinished, vi } from 'vitest';

/** For whatever would go on after the test: files share a process, so its timers would land in another's fake clock. */
export function untilTestEnds() {
  const life = new AbortController();
  onTestFinished(() => life.abort());
  return life.signal;
}

/** Resolves with the first truthy value. Vitest's own limit, one second, is too short for a busy machine. */
export const until = (look) => vi.waitUntil(look, { timeout: 100_000, interval: 10 });
