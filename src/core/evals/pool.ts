import pLimit from 'p-limit';
import { describeFailure, type Failure, isConnectionFault } from '../run/failure';
import { retryDelayMs, sleep } from '../run/retry';
import { RUN_LIMITS } from './limits';

/** What one try came to. Its value stands as the result unless a retry replaces it. */
export interface Attempt<Value> {
  readonly value: Value;
  readonly failure?: Failure;
  /** It got further than the attempt before, so the failure is another request's first. */
  readonly hasAdvanced?: boolean;
}

export interface Slot {
  readonly signal: AbortSignal;
  /** Resolves when no rate limit is holding requests back. */
  readonly whenFree: () => Promise<void>;
}

export interface PoolOptions<Value> {
  readonly signal: AbortSignal;
  /** The most requests in flight. */
  readonly concurrency?: number;
  /**
   * Called at most once for each item, and never after the pool has stopped or been cancelled. The next item waits
   * for it, so requests cannot run ahead of the saving of their results.
   */
  readonly onResult: (value: Value) => void | Promise<void>;
  /** Everything waits until then, as `Date.now()` counts. */
  readonly onPause?: (until: number) => void;
}

const MOST_ATTEMPTS = 5;
const LONGEST_WAIT_MS = 120_000;
/** When this many items in a row use up their attempts, the fault is in the endpoint and not in the items. */
const MOST_GIVEN_UP_IN_A_ROW = 8;

/**
 * Works through the items, and resolves with the reason if it had to stop early. It starts with one request, so a
 * bad key costs just that one. Each answer allows one more at a time, up to the bound, and a rate limit halves them.
 * An attempt that gives nothing passes its item over.
 */
export async function runPool<Item, Value>(
  items: readonly Item[],
  attempt: (item: Item, slot: Slot) => Promise<Attempt<Value> | undefined>,
  { signal: cancel, concurrency = RUN_LIMITS.defaultConcurrency, onResult, onPause }: PoolOptions<Value>,
): Promise<string | undefined> {
  const limit = pLimit(1);
  const halt = new AbortController();
  let stoppedBecause: string | undefined;
  let pausedUntil = 0;
  let givenUpInARow = 0;

  function stop(failure: Failure): void {
    stoppedBecause = describeFailure(failure);
    halt.abort();
  }

  function slowDown(waitMs: number): void {
    // Requests that were in flight together report the same limit, which should count once.
    if (Date.now() >= pausedUntil) limit.concurrency = Math.ceil(limit.concurrency / 2);
    pausedUntil = Math.max(pausedUntil, Date.now() + waitMs);
    onPause?.(pausedUntil);
  }

  async function settle({ value, failure }: Attempt<Value>): Promise<void> {
    await onResult(value);
    givenUpInARow = failure?.retryable ? givenUpInARow + 1 : 0;
    if (failure && givenUpInARow === MOST_GIVEN_UP_IN_A_ROW) stop(failure);
  }

  async function work(item: Item): Promise<void> {
    // A signal for each item, so that thousands of requests do not leave their listeners on one.
    const signal = AbortSignal.any([cancel, halt.signal]);
    async function whenFree(): Promise<void> {
      while (Date.now() < pausedUntil && !signal.aborted) await sleep(pausedUntil - Date.now(), signal);
    }
    for (let count = 1; ; count++) {
      await whenFree();
      if (signal.aborted) return;
      const result = await attempt(item, { signal, whenFree });
      if (signal.aborted || !result) return;

      const { failure, hasAdvanced } = result;
      if (hasAdvanced) count = 1;
      const waitMs = failure?.retryable ? retryDelayMs(failure, count) : 0;
      if (failure && (isConnectionFault(failure) || waitMs > LONGEST_WAIT_MS)) return stop(failure);
      const isLast = !failure?.retryable || count === MOST_ATTEMPTS;
      if (failure?.kind !== 'rate-limited') limit.concurrency = Math.min(limit.concurrency + 1, concurrency);
      else if (!isLast) slowDown(waitMs);
      if (isLast) return settle(result);
      await sleep(waitMs, signal);
    }
  }

  try {
    await limit.map(items, work);
  } finally {
    // If one item throws, the others must not go on spending.
    halt.abort();
  }
  return stoppedBecause;
}
