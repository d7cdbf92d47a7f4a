import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { messageOf } from '../../core/words';
import { refuse } from './refusal';

export const HOST = '127.0.0.1';

export type Handler = (request: IncomingMessage, response: ServerResponse) => void | Promise<void>;

/** The page carries its own content security policy. These are the protections that only a header can give. */
const SECURITY_HEADERS = new Map([
  ['content-security-policy', "frame-ancestors 'none'"],
  ['cross-origin-resource-policy', 'same-origin'],
  ['referrer-policy', 'no-referrer'],
  ['x-content-type-options', 'nosniff'],
]);

/**
 * A server for this machine alone. A request goes to the route whose prefix (such as `/anthropic`) its URL has, with
 * that taken off, or else to `rest`. A route that gives anything away checks the token itself.
 */
export function createLocalServer(routes: Readonly<Record<string, Handler>>, rest: Handler): Server {
  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    response.setHeaders(SECURITY_HEADERS);
    if (!isFromOwnAddress(request)) {
      return refuse(response, 403, 'The local server answers only its own page, at the address that it printed.');
    }
    const [prefix, handler] = Object.entries(routes).find(([start]) => request.url?.startsWith(`${start}/`)) ?? [
      '',
      rest,
    ];
    request.url = request.url?.slice(prefix.length);
    await handler(request, response);
  }
  return createServer((request, response) => void handle(request, response).catch(() => response.destroy()));
}

/** Gives the port that was taken. */
export async function listen(server: Server, port: number): Promise<number> {
  try {
    await once(server.listen(port, HOST), 'listening');
  } catch (error) {
    throw new Error(`Cannot use port ${port} (${messageOf(error)}). Choose another with --port.`);
  }
  return (server.address() as AddressInfo).port;
}

/** Host stops a foreign name that has been pointed at 127.0.0.1; Origin stops a foreign page. */
function isFromOwnAddress({ headers: { host, origin }, socket }: IncomingMessage): boolean {
  const ownHosts = [HOST, 'localhost'].map((name) => new URL(`http://${name}:${socket.localPort}`).host);
  return host !== undefined && ownHosts.includes(host) && (origin === undefined || origin === `http://${host}`);
}
