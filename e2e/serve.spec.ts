import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { INPUT_LIMITS } from '../src/core/input-limits';
import { apiError, startFakeApi, text } from '../src/testing/fake-api';
import { test as base, expect, toolwright } from './support/app';
import { workspaceButton } from './support/workspaces';

const KEY = 'dummy-key-for-these-tests';
const MESSAGE = JSON.stringify({ model: 'claude-sonnet-5-6', stream: true, messages: [] });

/** Unlike fetch, this sends any path and any Host exactly as given. */
async function open(origin, { body, ...options }) {
  const { hostname, port } = new URL(origin);
  const [response] = await once(request({ hostname, port, agent: false, ...options }).end(body), 'response');
  return response;
}

async function ask(origin, options) {
  const response = await open(origin, options);
  return { status: response.statusCode, headers: response.headers, body: await readText(response) };
}

const test = base.extend({
  api: async ({ browserName: _name }, use) => {
    const api = await startFakeApi();
    await use(api);
    await api.close();
  },
  server: async ({ serve, api }, use) =>
    use(await serve({ env: { ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: api.url } })),
  /** A request as the page would make it. */
  message: ({ server }, use) =>
    use(({ headers, ...options } = {}) => ({
      method: 'POST',
      path: '/anthropic/v1/messages',
      body: MESSAGE,
      headers: { authorization: `Bearer ${server.token}`, origin: server.origin, connection: 'keep-alive', ...headers },
      ...options,
    })),
  /** Starts a plain server on loopback, and gives its port. */
  listen: async ({ browserName: _name }, use) => {
    const servers = [];
    await use(async (handler) => {
      const server = createServer(handler);
      servers.push(server);
      await once(server.listen(0, '127.0.0.1'), 'listening');
      return server.address().port;
    });
    for (const server of servers) server.close().closeAllConnections();
  },
});

test.describe('the site', () => {
  test('works from a sub-path of any static host', async ({ page, listen }) => {
    const sendFile = sirv(fileURLToPath(new URL('../dist/site', import.meta.url)));
    const strays = [];
    const port = await listen((incoming, response) => {
      if (!incoming.url.startsWith('/some/folder/')) strays.push(incoming.url);
      incoming.url = incoming.url.replace('/some/folder', '');
      sendFile(incoming, response);
    });
    await page.goto(`http://127.0.0.1:${port}/some/folder/`);
    await expect(page.locator('.view-lines')).toContainText('track_parcel');
    expect(strays).toEqual([]);
  });

  test('forbids eval and framing', async ({ page }) => {
    const response = await page.goto('/');
    expect(response.headers()['content-security-policy']).toBe("frame-ancestors 'none'");
    const policy = await page.locator('meta[http-equiv="Content-Security-Policy"]').getAttribute('content');
    expect(policy).toContain("script-src 'self';");
    expect(policy).not.toContain('unsafe-eval');
  });

  test('lets a browser keep its assets, but not the page that names them', async ({ site }) => {
    const { headers, body } = await ask(site, { path: '/' });
    expect(headers['cache-control']).toBe('no-cache');
    const [path] = /\/assets\/[^"]+/.exec(body);
    expect((await ask(site, { path })).headers['cache-control']).toContain('immutable');
    expect((await ask(site, { path: '/assets/gone.js' })).headers['cache-control'] ?? '').not.toContain('immutable');
  });

  test('gives out nothing from outside its folder, and survives odd requests', async ({ site }) => {
    const climbs = ['/../', '/%2e%2e/', '/..%2f', '/..%5c', '/..\\', '/assets/../../', '//../'];
    for (const path of [...climbs.map((climb) => `${climb}cli/toolwright.js`), '/%00', '/%', '/assets/']) {
      expect((await ask(site, { path })).status, path).toBe(404);
    }
    expect((await ask(site, { path: '/', method: 'POST' })).status).toBe(404);
    expect((await ask(site, { path: '/', headers: { range: 'bytes=9-2' } })).status).toBe(200);
    expect((await ask(site, { path: '/', headers: { host: 'other.example' } })).status).toBe(403);
  });
});

test.describe('the port', () => {
  test('stays the same between launches, with a warning when it cannot', async ({ serve }) => {
    const first = await serve({ args: [] });
    const second = await serve({ args: [] });
    expect(second.origin).not.toBe(first.origin);
    await expect.poll(() => second.output.stderr).toMatch(/port 4790 is in use.*storage belongs to an address/);
    await first.stop();
    expect((await serve({ args: [] })).origin).toBe(first.origin);
  });

  test('is never swapped for another when it was asked for', async ({ listen }) => {
    const port = await listen(() => {});
    const taken = await toolwright(['serve', '--port', String(port)]);
    expect(taken).toMatchObject({ code: 2, stderr: expect.stringContaining(`Cannot use port ${port}`) });
    expect(await toolwright(['serve', '--port', '80x'])).toMatchObject({ code: 2, stdout: '' });
  });
});

test.describe('the proxy', () => {
  test('has a new token for each launch, and none without a key', async ({ server, serve, api }) => {
    expect(server.link).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#token=[\w-]{43}$/);
    const again = await serve({ env: { ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: api.url } });
    expect(again.token).not.toBe(server.token);

    const keyless = await serve();
    expect(keyless.link).toBe(`${keyless.origin}/`);
    expect((await ask(keyless.origin, { path: '/anthropic/v1/models' })).status).toBe(401);
  });

  test('swaps the token for the key, and passes on only what the API needs', async ({ server, api, message }) => {
    const headers = { 'anthropic-version': '2026-10-21', 'anthropic-beta': 'a-beta', cookie: 'other=1' };
    const reply = await ask(server.origin, message({ headers }));
    expect(reply).toMatchObject({ status: 200, body: expect.stringContaining('message_stop') });
    expect(reply.headers).not.toHaveProperty('access-control-allow-origin');

    const [received] = api.requests;
    expect(received.text).toBe(MESSAGE);
    expect(received.headers).toMatchObject({ authorization: `Bearer ${KEY}`, 'anthropic-beta': 'a-beta' });
    expect(JSON.stringify(received.headers)).not.toMatch(new RegExp(`${server.token}|cookie|origin`));

    await ask(server.origin, message({ path: '/anthropic/v1/messages/count_tokens?beta=true' }));
    const models = message({ method: 'GET', path: '/anthropic/v1/models?after_id=claude-sonnet-5-6', body: undefined });
    expect(JSON.parse((await ask(server.origin, models)).body).data).toEqual([{ id: 'claude-haiku-5-5' }]);
    expect(api.requests.map(({ path }) => path)).toEqual(['/v1/messages', '/v1/messages/count_tokens', '/v1/models']);
  });

  test('streams a reply as it comes, and cancels it upstream', async ({ server, api, message }) => {
    api.enqueue({ content: [text('Half a reply')], fault: 'stall' });
    const response = await open(server.origin, message());
    expect(String(await once(response, 'data'))).toContain('message_start');
    response.destroy();
    await expect.poll(() => api.requests[0].aborted).toBe(true);
  });

  test('shows a cut stream as cut, and a dead upstream as 502', async ({ server, api, message }) => {
    api.enqueue({ content: [text('Half a reply')], fault: 'cut' }, { fault: 'drop' });
    await expect(ask(server.origin, message())).rejects.toThrow('aborted');
    const reply = await ask(server.origin, message());
    expect(reply).toMatchObject({ status: 502, body: expect.stringContaining('could not reach 127.0.0.1') });
    expect(reply.headers['x-should-retry']).toBe('true');
  });

  test('refuses a wrong token, Host, Origin, path or size before anything is sent', async ({
    server,
    api,
    message,
  }) => {
    const { port } = new URL(server.origin);
    const oversized = Buffer.alloc(INPUT_LIMITS.bytes + 1, ' ');
    const refusals = [
      [401, { headers: { authorization: 'Bearer wrong' } }],
      [401, { headers: { authorization: '' } }],
      [401, { headers: { authorization: `Bearer ${KEY}` } }],
      [403, { headers: { host: `other.example:${port}`, origin: `http://other.example:${port}` } }],
      [403, { headers: { origin: 'https://other.example' } }],
      [403, { headers: { origin: api.url } }],
      [403, { headers: { origin: 'null' } }],
      [404, { path: '/anthropic/v1/messages/batches' }],
      [404, { path: '/anthropic/v1/messages/../files' }],
      [404, { path: '/anthropic/v1/models/..', method: 'GET', body: undefined }],
      [404, { path: '/anthropic/v1/models/a%2F..%2F..%2Ffiles', method: 'GET', body: undefined }],
      [404, { path: '/anthropic/v1/models/a', method: 'DELETE', body: undefined }],
      [404, { path: `${api.url}/v1/messages` }],
      [413, { body: oversized }],
      [413, { body: oversized, headers: { 'transfer-encoding': 'chunked' } }],
    ];
    for (const [index, [status, options]] of refusals.entries()) {
      const reply = await ask(server.origin, message(options));
      expect([index, reply.status, JSON.parse(reply.body).type]).toEqual([index, status, 'error']);
    }
    expect(api.requests).toEqual([]);
    expect((await ask(server.origin, message())).status).toBe(200);
  });

  test('does not follow a redirect with the key', async ({ server, api, message, listen }) => {
    let visits = 0;
    const port = await listen((_, response) => response.end(String(++visits)));
    api.enqueue({ status: 307, headers: { location: `http://127.0.0.1:${port}/v1/messages` }, body: '' });
    expect((await ask(server.origin, message())).status).toBe(502);
    expect(visits).toBe(0);
  });

  test('keeps the key out of replies and its own output', async ({ server, api, message }) => {
    api.enqueue(apiError(429, `Slow down, ${KEY}`, { 'retry-after': '3', 'request-id': KEY, 'x-echo': KEY }));
    const reply = await ask(server.origin, message());
    expect(reply).toMatchObject({ status: 429, headers: { 'retry-after': '3' } });
    expect(reply.body).toContain('Slow down, [redacted]');
    expect(JSON.stringify([reply, await server.stop()])).not.toContain(KEY);
  });

  test('sends nothing until its own page asks, and nothing for another', async ({ page, server, api, listen }) => {
    await page.goto(server.link);
    await expect(workspaceButton(page)).toBeVisible();
    await page.waitForLoadState('networkidle');
    const listModels = () =>
      page.evaluate(
        ({ origin, token }) =>
          fetch(`${origin}/anthropic/v1/models`, { headers: { authorization: `Bearer ${token}` } }).then(
            ({ status }) => status,
            () => 'blocked',
          ),
        { origin: server.origin, token: server.token },
      );
    expect(api.requests).toEqual([]);
    expect(await listModels()).toBe(200);

    await page.goto(`http://127.0.0.1:${await listen((_, response) => response.end('Another page'))}/`);
    expect(await listModels()).toBe('blocked');
    expect(api.requests).toHaveLength(1);
  });
});
