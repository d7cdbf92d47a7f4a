import { APIConnectionError, APIConnectionTimeoutError, APIError } from '@anthropic-ai/sdk';
import { asObject, asString } from '../core/document/json';
import { type Failure, type FailureKind, failureOf } from '../core/run/failure';
import type { Connection } from '../core/run/transport';

const KIND_BY_STATUS: ReadonlyMap<number, FailureKind> = new Map([
  [401, 'bad-key'],
  [402, 'billing'],
  [403, 'forbidden'],
  [408, 'server-error'],
  [409, 'server-error'],
  [413, 'too-large'],
  [429, 'rate-limited'],
  [501, 'not-messages-api'],
  [529, 'overloaded'],
]);

const PASSING: readonly FailureKind[] = ['rate-limited', 'overloaded', 'server-error'];

/** Turns whatever the SDK threw into a failure. `phase` says whether the response had begun. */
export function classify(error: unknown, phase: 'connecting' | 'streaming'): Failure {
  if (error instanceof APIConnectionTimeoutError) return { kind: 'stalled', detail: error.message, retryable: true };
  if (error instanceof APIConnectionError) {
    return { kind: phase === 'streaming' ? 'cut' : 'unreachable', detail: error.message, retryable: true };
  }
  if (error instanceof APIError) return fromResponse(error);
  if (error instanceof SyntaxError) return { kind: 'not-messages-api', detail: error.message, retryable: false };
  return failureOf(error);
}

const PROBE_TIMEOUT_MS = 3000;

/** A browser reports a CORS refusal as it does a dead server. A request that reads nothing tells them apart. */
export async function whyUnreachable({ kind }: Connection, baseUrl: string): Promise<FailureKind> {
  if (kind === 'local-server') return 'server-stopped';
  if (kind === 'dry-run' || !('document' in globalThis)) return 'unreachable';
  const signal = AbortSignal.timeout(PROBE_TIMEOUT_MS);
  return fetch(baseUrl, { method: 'HEAD', mode: 'no-cors', credentials: 'omit', signal }).then(
    () => 'blocked',
    () => 'unreachable',
  );
}

function fromResponse(error: APIError): Failure {
  const { status, headers } = error;
  const apiMessage = asString(error.apiMessage);
  const kind = status === undefined ? 'stream-error' : kindOf(status, apiMessage);
  const isPassing = kind === 'stream-error' ? error.type !== 'invalid_request_error' : PASSING.includes(kind);
  const shouldRetry = headers?.get('x-should-retry');
  // The SDK's message is the status, then the body.
  const said = error.message.replace(/^\d{3} /, '');
  return {
    kind,
    status,
    detail: apiMessage ?? said,
    retryable: shouldRetry ? shouldRetry === 'true' : isPassing,
    retryAfterMs: retryAfterMs(headers),
    // A page may not be allowed to read the header.
    requestId: error.requestID ?? asString(asObject(error.error)?.request_id),
    body: error.error === undefined ? said : JSON.stringify(error.error, null, 2),
  };
}

function kindOf(status: number, apiMessage: string | undefined): FailureKind {
  if (status === 401 && apiMessage?.startsWith('CORS requests are not allowed')) return 'browser-refused';
  if (status === 401 && apiMessage?.startsWith('The local server')) return 'stale-token';
  const kind = KIND_BY_STATUS.get(status);
  if (kind) return kind;
  if (status >= 500) return 'server-error';
  if (apiMessage === undefined) return 'not-messages-api';
  return status === 404 ? 'not-found' : 'bad-request';
}

function retryAfterMs(headers: Headers | undefined): number | undefined {
  const after = headers?.get('retry-after') ?? '';
  const candidates = [
    Number.parseFloat(headers?.get('retry-after-ms') ?? ''),
    Number.parseFloat(after) * 1000,
    Date.parse(after) - Date.now(),
  ];
  // As in the SDK, no wait at all means the usual back-off: an endpoint that is busy gains nothing from a hammering.
  return candidates.find((ms) => ms > 0);
}
