import { asString, type JsonObject } from '../document/json';
import { type Failure, failureOf } from './failure';
import { EMPTY_REPLY, finishReply, foldEvent, isTruncated, type Reply } from './reply';
import { retryDelayMs, sleep } from './retry';
import type { Streamer } from './transport';

type Ending =
  | { readonly outcome: 'complete' | 'truncated' | 'cancelled'; readonly failure?: undefined }
  | { readonly outcome: 'failed'; readonly failure: Failure };

/** What one request came to. Whatever the outcome, `reply` holds all that arrived. Plain data, fit to be saved. */
export type TurnResult = Ending & {
  readonly reply: Reply;
  readonly firstTokenMs?: number;
  readonly durationMs: number;
  /** What cancelled it, where that was not the user's Stop: the signal's reason, if it is a sentence. */
  readonly stoppedBecause?: string;
};

export interface RetryNotice {
  readonly failure: Failure;
  /** Counted from 1. */
  readonly retry: number;
  readonly maxRetries: number;
  /** When the next attempt starts, as `Date.now()` counts. */
  readonly at: number;
}

export interface TurnOptions {
  readonly signal: AbortSignal;
  /** Retries happen only while nothing has arrived, so they never discard output. */
  readonly maxRetries?: number;
  readonly onReply?: (reply: Reply) => void;
  readonly onRetry?: (notice: RetryNotice) => void;
}

const DEFAULT_RETRIES = 2;
/** A longer wait is the caller's decision. */
const LONGEST_WAIT_MS = 60_000;

const CUT: Failure = { kind: 'cut', detail: '', retryable: true };
const NO_MESSAGE: Failure = { kind: 'not-messages-api', detail: 'The stream held no message.', retryable: false };

/** Sends one request and folds its stream into a result. It never rejects. */
export async function runTurn(transport: Streamer, body: JsonObject, options: TurnOptions): Promise<TurnResult> {
  const { signal, maxRetries = DEFAULT_RETRIES, onRetry } = options;
  for (let retry = 1; ; retry++) {
    const result = await attempt(transport, body, options);
    const { failure } = result;
    if (!failure?.retryable || retry > maxRetries || result.reply.blocks.length > 0) return result;

    const delayMs = retryDelayMs(failure, retry);
    if (delayMs > LONGEST_WAIT_MS) return result;
    onRetry?.({ failure, retry, maxRetries, at: Date.now() + delayMs });
    await sleep(delayMs, signal);
  }
}

async function attempt(transport: Streamer, body: JsonObject, { signal, onReply }: TurnOptions): Promise<TurnResult> {
  const startedAt = performance.now();
  const elapsedMs = (): number => Math.round(performance.now() - startedAt);
  let reply = EMPTY_REPLY;
  let firstTokenMs: number | undefined;
  let isWhole = false;
  let fault: Failure | undefined;

  try {
    // Read to the very end: leaving early would abort the request, and close a connection that could be reused.
    for await (const event of transport.stream(body, { signal })) {
      signal.throwIfAborted();
      if (event.type === 'message_stop') isWhole = reply !== EMPTY_REPLY;
      if (event.type === 'content_block_start') firstTokenMs ??= elapsedMs();
      reply = foldEvent(reply, event);
      onReply?.(reply);
    }
  } catch (error) {
    fault = failureOf(error);
  }

  const arrived = { reply: finishReply(reply), firstTokenMs, durationMs: elapsedMs() };
  if (isWhole) return { outcome: isTruncated(reply) ? 'truncated' : 'complete', ...arrived };
  if (signal.aborted) return { outcome: 'cancelled', stoppedBecause: asString(signal.reason), ...arrived };
  return { outcome: 'failed', failure: fault ?? (reply === EMPTY_REPLY ? NO_MESSAGE : CUT), ...arrived };
}
