import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { INPUT_LIMITS } from '../../core/input-limits';
import { type ExtraHeaders, redact, secretsOf } from '../../core/run/endpoint';
import { messageOf } from '../../core/words';
import type { Endpoint } from '../environment';
import { redactStream } from './redact';
import { refuse } from './refusal';

export const PROXY_PREFIX = '/anthropic';

export interface ProxyOptions extends Endpoint {
  /** What the page sends in place of the key. */
  readonly token: string;
}

/** Matched against the path as it was sent, so no escape or dot segment can lead anywhere else. */
const ROUTES = [/^POST \/v1\/messages(\/count_tokens)?$/, /^GET \/v1\/models(\/\w[\w.:@-]*)?$/];
const REQUEST_HEADERS = /^(accept|content-type|anthropic-version|anthropic-beta)$/;
const RESPONSE_HEADERS = /^(content-type|request-id|retry-after(-ms)?|x-should-retry|anthropic-ratelimit-.+)$/;
/** A header may hold a word such as "production", which a model's reply must still be able to say. */
const LONGEST_ORDINARY_WORD = 15;

/** Passes one request to the API with the real key, and streams the reply back. */
export async function forward(request: IncomingMessage, response: ServerResponse, proxy: ProxyOptions): Promise<void> {
  const credentials = swapToken(request, proxy);
  if (!credentials) {
    return refuse(response, 401, 'The local server does not know this token. Open the link that it printed last.');
  }
  const [path = '', ...query] = (request.url ?? '').slice(PROXY_PREFIX.length).split('?');
  if (!ROUTES.some((route) => route.test(`${request.method} ${path}`))) {
    return refuse(response, 404, 'The local server forwards only messages, count_tokens and models.');
  }

  const cancellation = new AbortController();
  response.once('close', () => cancellation.abort());
  const body = await readBody(request);
  if (!body) {
    return refuse(response, 413, `The request is over the local server's limit of ${INPUT_LIMITS.bytes / 2 ** 20} MB.`);
  }

  const target = new URL(proxy.baseUrl);
  target.pathname = target.pathname.replace(/\/+$/, '') + path;
  target.search = query.join('?');
  let reply: Response;
  try {
    reply = await proxy.fetch(target, {
      method: request.method,
      headers: upstreamHeaders(request, credentials, proxy),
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

/** The real key, in the header that the token came in. Nothing when the token is wrong. */
function swapToken({ headers }: IncomingMessage, { token, apiKey, isToken }: ProxyOptions): ExtraHeaders | undefined {
  const bearer = { authorization: `Bearer ${apiKey}` };
  if (isSame(headers.authorization, `Bearer ${token}`)) return bearer;
  if (isSame(headers['x-api-key'], token)) return isToken ? bearer : { 'x-api-key': apiKey };
  return undefined;
}

function isSame(given: unknown, expected: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return typeof given === 'string' && timingSafeEqual(digest(given), digest(expected));
}

function upstreamHeaders({ headers }: IncomingMessage, credentials: ExtraHeaders, endpoint: Endpoint): Headers {
  const sent = new Headers({ ...credentials, ...endpoint.headers });
  for (const [name, value] of Object.entries(headers)) {
    // Betas add up. For the rest, the environment has the last word.
    if (REQUEST_HEADERS.test(name) && (name === 'anthropic-beta' || !sent.has(name))) sent.append(name, String(value));
  }
  return sent;
}

/** The whole body, or nothing when it is oversized, so that no part of such a request is sent on. */
async function readBody(request: IncomingMessage): Promise<Blob | undefined> {
  if (Number(request.headers['content-length']) > INPUT_LIMITS.bytes) return undefined;
  const chunks: Buffer<ArrayBuffer>[] = [];
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    size += chunk.length;
    if (size > INPUT_LIMITS.bytes) break;
    chunks.push(chunk);
  }
  // The rest is discarded as it arrives: a browser reads no answer until it has finished sending.
  request.resume();
  return size > INPUT_LIMITS.bytes ? undefined : new Blob(chunks);
}

/** Some gateways quote the credentials that they were given, so those are masked in all that comes back. */
async function relay(reply: Response, response: ServerResponse, { apiKey, headers }: Endpoint): Promise<void> {
  const secrets = secretsOf(apiKey, headers).filter(
    (secret) => !reply.ok || secret === apiKey || secret.length > LONGEST_ORDINARY_WORD,
  );
  for (const [name, value] of reply.headers) {
    if (RESPONSE_HEADERS.test(name)) response.setHeader(name, redact(value, secrets));
  }
  response.writeHead(reply.status, { 'cache-control': 'no-store', 'content-security-policy': 'sandbox' });
  response.flushHeaders();
  if (!reply.body) return void response.end();
  const text: AsyncIterable<string> = reply.body.pipeThrough(new TextDecoderStream());
  await pipeline(secrets.reduce(redactStream, text), response);
}
