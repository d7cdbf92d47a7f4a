import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { connect } from '../api/connect';
import { textOf } from '../core/run/reply';
import { runTurn } from '../core/run/turn';
import { apiError, startFakeApi, text } from '../testing/fake-api';
import { endpointFromEnvironment } from './environment';
import { apiRoute } from './serve/serve';

const BODY = { model: 'claude-sonnet-5-6', max_tokens: 100, messages: [] };
const WORKSPACE = 'wrkspc_0123456789abcdef';
const { signal } = new AbortController();
const servers = [];
let api;

beforeEach(async () => (api = await startFakeApi()));
afterEach(async () => {
  for (const server of servers.splice(0)) server.close().closeAllConnections();
  await api.close();
});

async function listen(server) {
  servers.push(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `127.0.0.1:${server.address().port}`;
}

const endpointWith = (env) =>
  endpointFromEnvironment({ ANTHROPIC_AUTH_TOKEN: 'dummy-token', ANTHROPIC_BASE_URL: api.url, ...env });

async function behindServe(endpoint) {
  const host = await listen(createServer(apiRoute(endpoint, 'page')));
  return { kind: 'local-server', token: 'page', baseUrl: `http://${host}` };
}

const ROUTES = [
  ['a command', async (endpoint) => endpoint],
  ['the local server', behindServe],
];
const ask = (connection) => runTurn(connect(connection), BODY, { signal, maxRetries: 0 });

test.each(ROUTES)('%s sends the token and the headers, and masks them in a refusal', async (_, route) => {
  api.enqueue(apiError(403, `dummy-token, ${WORKSPACE}, production`), [text('In production')]);
  const ANTHROPIC_CUSTOM_HEADERS = `Anthropic-Workspace-Id: ${WORKSPACE}\nx-stage: production`;
  const connection = await route(endpointWith({ ANTHROPIC_CUSTOM_HEADERS }));
  expect((await ask(connection)).failure.detail).toBe('[redacted], [redacted], [redacted]');
  expect(api.requests[0].headers).toMatchObject({
    authorization: 'Bearer dummy-token',
    'anthropic-workspace-id': WORKSPACE,
  });
  expect(textOf((await ask(connection)).reply)).toBe('In production');
});

test.each(ROUTES)('%s goes through the proxy, except to a host in NO_PROXY', async (_, route) => {
  const passed = [];
  const proxy = await listen(
    createServer((incoming, response) => {
      passed.push(incoming.url);
      const { method, headers } = incoming;
      const relay = (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers));
      incoming.pipe(request(`${api.url}/v1/messages`, { method, headers }, relay));
    }),
  );
  for (const env of [{ http_proxy: proxy }, { HTTP_PROXY: `http://${proxy}`, NO_PROXY: '127.0.0.1' }]) {
    expect((await ask(await route(endpointWith(env)))).outcome).toBe('complete');
  }
  expect(passed).toEqual([`${api.url}/v1/messages`]);
});

test('an encrypted request asks HTTPS_PROXY for a tunnel, and shows it no key', async () => {
  const proxy = createServer();
  const tunnels = [];
  proxy.on('connect', ({ url, rawHeaders }, socket) => {
    tunnels.push([url, ...rawHeaders].join(' '));
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  const { host } = new URL(api.url);
  const env = { HTTPS_PROXY: await listen(proxy), ANTHROPIC_BASE_URL: `https://${host}` };
  expect((await ask(endpointWith(env))).failure.kind).toBe('unreachable');
  expect(tunnels).toEqual([expect.stringContaining(host)]);
  expect(tunnels[0]).not.toContain('dummy-token');
});

test('the key wins over the token', () => {
  expect(endpointWith({ ANTHROPIC_API_KEY: 'key' })).toMatchObject({ apiKey: 'key', isToken: false });
});

test.each(['ANTHROPIC_CUSTOM_HEADERS', 'HTTPS_PROXY'])('a bad %s is named but not quoted', (name) => {
  expect(() => endpointWith({ [name]: 'my secret' })).toThrow(new RegExp(`^${name} (?!.*secret)`));
});
