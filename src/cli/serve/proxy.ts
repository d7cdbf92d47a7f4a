import type { IncomingMessage, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { redact, secretsOf } from '../../core/run/endpoint';
import { messageOf } from '../../core/words';
import type { Endpoint } from '../environment';
import { readBody, TOO_LARGE } from './body';
import { redactStream } from './redact';
import { refuse } from './refusal';
import { tokenHeaderOf } from './token';

export interface ProxyOptions extends Endpoint {
  /** What the client sends in place of the key. */
  readonly token: string;
  /** What to tell a client that sends another. */
  readonly tokenAdvice: string;
  /** Which of the client's own headers go upstream. */
  readonly passes: RegExp;
}

/** Matched against the path as it was sent, so no escape or dot segment can lead anywhere else. */
const ROUTES = [/^POST \/v1\/messages(\/count_tokens)?$/, /^GET \/v1\/models(\/\w[\w.:@-]*)?$/];
const RESPONSE_HEADERS = /^(content-type|request-id|retry-after(-ms)?|x-should-retry|anthropic-ratelimit-.+)$/;
/** A header may hold a word such as "production", which a model's reply must still be able to say. */
const LONGEST_ORDINARY_WORD = 15;

/** Passes one request to the API with the real key, and streams the reply back. */
export async function forward(request: IncomingMessage, response: ServerResponse, proxy: ProxyOptions): Promise<void> {
  const tokenHeader = tokenHeaderOf(request, proxy.token);
  if (!tokenHeader) return refuse(response, 401, `The local server does not know this token. ${proxy.tokenAdvice}`);
  const [path = '', ...query] = (request.url ?? '').split('?');
  if (!ROUTES.some((route) => route.test(`${request.method} ${path}`))) {
    return refuse(response, 404, 'The local server forwards only messages, count_tokens and models.');
  }

  const cancellation = new AbortController();
  response.once('close', () => cancellation.abort());
  const body = await readBody(request);
  if (!body) return refuse(response, 413, TOO_LARGE);

  const target = new URL(proxy.baseUrl);
  target.pathname = target.pathname.replace(/\/+$/, '') + path;
  target.search = query.join('?');
  let reply: Response;
  try {
    reply = await proxy.fetch(target, {
      method: request.method,
      headers: upstreamHeaders(request, tokenHeader, proxy),
      body: request.method === 'POST' ? body : undefined,
      // A redirect would take the key to another address.
      redirect: 'error',
      signal: cancellation.signal,
    });
  } catch (error) {
    const reason = redact(messageOf((error as Error).cause ?? error), secretsOf(proxy.apiKey, proxy.headers));
    return refuse(response, 502, `The local server could not reach ${target.host}: ${reason}`);
  }
  await relay(reply, response, proxy);
}

/** The real key goes in the header that the token came in. */
function upstreamHeaders({ headers }: IncomingMessage, tokenHeader: string, proxy: ProxyOptions): Headers {
  const isBearer = proxy.isToken || tokenHeader === 'authorization';
  const credential = isBearer ? { authorization: `Bearer ${proxy.apiKey}` } : { 'x-api-key': proxy.apiKey };
  const sent = new Headers(Object.entries({ ...credential, ...proxy.headers }));
  for (const [name, value] of Object.entries(headers)) {
    // Betas add up. For the rest, the environment has the last word.
    if (proxy.passes.test(name) && (name === 'anthropic-beta' || !sent.has(name))) sent.append(name, String(value));
  }
  return sent;
}

/** What to mask in a conversation, as opposed to an error. */
export function secretsInContent({ apiKey, headers }: Endpoint): string[] {
  return secretsOf(apiKey, headers).filter((secret) => secret === apiKey || secret.length > LONGEST_ORDINARY_WORD);
}

/** Some gateways quote the credentials that they were given, so those are masked in all that comes back. */
async function relay(reply: Response, response: ServerResponse, endpoint: Endpoint): Promise<void> {
  const secrets = reply.ok ? secretsInContent(endpoint) : secretsOf(endpoint.apiKey, endpoint.headers);
  for (const [name, value] of reply.headers) {
    if (RESPONSE_HEADERS.test(name)) response.setHeader(name, redact(value, secrets));
  }
  response.writeHead(reply.status, { 'cache-control': 'no-store', 'content-security-policy': 'sandbox' });
  response.flushHeaders();
  if (!reply.body) return void response.end();
  const text: AsyncIterable<string> = reply.body.pipeThrough(new TextDecoderStream());
  await pipeline(secrets.reduce(redactStream, text), response);
}
