import type { ServerResponse } from 'node:http';

const ERROR_TYPES = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  403: 'permission_error',
  404: 'not_found_error',
  409: 'invalid_request_error',
  413: 'request_too_large',
  500: 'api_error',
  502: 'api_error',
} as const;

/** Thrown by a route that declines a request. */
export class Refused extends Error {
  constructor(
    readonly status: keyof typeof ERROR_TYPES,
    message: string,
  ) {
    super(message);
  }
}

/** The event, with the message, by which a response tells of its refusal. */
export const REFUSED = 'refused';

/** Answers in the shape of an API error, so that the SDK in the page can read it. */
export function refuse(response: ServerResponse, status: keyof typeof ERROR_TYPES, message: string): void {
  response.emit(REFUSED, message);
  // An upstream may come back, while a refused request would only be refused again.
  response.writeHead(status, { 'content-type': 'application/json', 'x-should-retry': String(status === 502) });
  response.end(JSON.stringify({ type: 'error', error: { type: ERROR_TYPES[status], message } }));
}
