import { messageOf } from '../words';

interface Explanation {
  readonly title: string;
  readonly nextStep: string;
}

const EXPLANATIONS = {
  'bad-key': {
    title: 'The API key was not accepted.',
    nextStep: 'Check that the whole key was copied, that it is still active, and that it belongs to this endpoint.',
  },
  'stale-token': {
    title: 'This page is not signed in to the local server.',
    nextStep: 'Each launch has its own token. Open the address that "toolwright serve" printed last.',
  },
  'browser-refused': {
    title: 'Your organisation does not allow calls from a browser.',
    nextStep:
      'The key is fine. Use the local server: set ANTHROPIC_API_KEY, run "toolwright serve" and open the address it prints.',
  },
  billing: {
    title: 'The account cannot pay for this request.',
    nextStep: 'Check its credit and payment details in the Claude Console.',
  },
  forbidden: {
    title: 'This key is not allowed to make this request.',
    nextStep: 'Choose another model, or a key that has access to this one.',
  },
  'bad-request': {
    title: 'The API rejected the request.',
    nextStep: 'Change what its message names, then run again.',
  },
  'not-found': {
    title: 'The endpoint does not know this model or address.',
    nextStep: 'Check the model id, and that the base URL stops before /v1.',
  },
  'too-large': {
    title: 'The request is too large.',
    nextStep: 'Switch some tools off, or shorten the prompt and the tool results.',
  },
  'rate-limited': {
    title: 'The rate limit was reached.',
    nextStep: 'Wait a little and try again. If it keeps happening, check the spend limit of the account.',
  },
  overloaded: {
    title: 'The API is overloaded.',
    nextStep: 'Nothing is wrong with the request. Try again shortly, or choose another model.',
  },
  'server-error': {
    title: 'The endpoint failed on its side.',
    nextStep: 'Try again. If it keeps happening, check the status of the service.',
  },
  unreachable: {
    title: 'The endpoint could not be reached.',
    nextStep: 'Check the network and the base URL. If it is a server of your own, check that it is running.',
  },
  blocked: {
    title: 'The endpoint is running, but gave this page no answer.',
    nextStep: 'It may not allow calls from a browser (CORS). Allow this page there, or use "toolwright serve".',
  },
  'server-stopped': {
    title: 'The local server is not answering.',
    nextStep: 'Run "toolwright serve" again, and open the link that it prints.',
  },
  'stream-error': {
    title: 'The API reported an error in the middle of its reply.',
    nextStep: 'The reply is incomplete. Try again.',
  },
  cut: {
    title: 'The connection closed before the reply was finished.',
    nextStep: 'Try again. If it keeps happening, a proxy on the way may be closing long responses.',
  },
  stalled: {
    title: 'The endpoint went silent.',
    nextStep: 'Try again. If it keeps happening, a proxy on the way may be holding back streamed responses.',
  },
  'not-messages-api': {
    title: 'The reply did not come from a Messages API.',
    nextStep: 'Check the base URL: it stops before /v1, and the server must stream /v1/messages.',
  },
  unexpected: {
    title: 'The request could not be made.',
    nextStep: 'Check the key and the base URL for stray characters, then try again.',
  },
} as const satisfies Record<string, Explanation>;

export type FailureKind = keyof typeof EXPLANATIONS;
export const FAILURE_KINDS = Object.keys(EXPLANATIONS) as FailureKind[];

/** Why a request got no whole reply. Plain data, with no key in it, so it can be saved and shown. */
export interface Failure {
  readonly kind: FailureKind;
  /** What the endpoint or the network said. It is someone else's text. */
  readonly detail: string;
  /** Whether the same request may succeed later. */
  readonly retryable: boolean;
  readonly retryAfterMs?: number;
  readonly status?: number;
  readonly requestId?: string;
  /** The start of the error response as it arrived. */
  readonly body?: string;
}

export class TransportError extends Error {
  constructor(readonly failure: Failure) {
    super(describeFailure(failure));
  }
}

export function failureOf(error: unknown): Failure {
  if (error instanceof TransportError) return error.failure;
  return { kind: 'unexpected', detail: messageOf(error), retryable: false };
}

export function explainFailure({ kind }: Pick<Failure, 'kind'>): Explanation {
  return EXPLANATIONS[kind];
}

/** The explanation and the endpoint's own words, as one line. */
export function describeFailure(failure: Failure): string {
  const { title, nextStep } = explainFailure(failure);
  return [title, failure.detail && `(${failure.detail})`, nextStep].filter(Boolean).join(' ');
}

const CONNECTION_FAULTS: readonly FailureKind[] = ['bad-key', 'stale-token', 'browser-refused', 'billing'];

/** Whether every other request over the same connection would fail too. */
export function isConnectionFault({ kind }: Failure): boolean {
  return CONNECTION_FAULTS.includes(kind);
}

/** Whether every other request to the same model would be turned away too. */
export function isRefusal({ kind }: Failure): boolean {
  return kind === 'forbidden' || kind === 'not-found';
}
