import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { parseJson } from '../../core/document/parse';
import { printCompact } from '../../core/document/print';
import { STDIO_SERVER } from '../../testing/stdio-server';
import { createEvents, localRoute } from './local';
import { startMcp } from './mcp-feature';
import { createLocalServer, listen } from './server';

const KEY = 'sk-test-not-a-real-key';

async function start(options = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'toolwright-mcp-'));
  const file = join(folder, 'tools.json');
  const build = (description) =>
    writeFileSync(file, JSON.stringify([{ name: 'echo', description, inputSchema: { type: 'object' } }]));
  build('Old');
  const events = createEvents();
  const lists = [];
  const onListed = (tools) => lists.push(tools.map(({ definition }) => definition.name));
  const command = [process.execPath, '-e', STDIO_SERVER, file];
  const mcp = await startMcp({ command, events, secrets: [KEY], onListed, ...options });
  const local = localRoute({ token: 'token', hasKey: false, features: [mcp], events });
  const http = createLocalServer({ '/local': local }, () => {});
  const origin = `http://127.0.0.1:${await listen(http, 0)}`;
  onTestFinished(async () => {
    http.close().closeAllConnections();
    await mcp.close();
    rmSync(folder, { recursive: true });
  });

  function request(route, body?, headers = {}) {
    const [method, path] = route.split(' ');
    const sent = { method, headers: { authorization: 'Bearer token', ...headers }, body: body && printCompact(body) };
    return fetch(`${origin}/local${path}`, sent);
  }
  const ask = async (route, body?) => parseJson(await (await request(route, body)).text());
  const call = (name, input = {}) => ask('POST /server/call', { name, input });
  const said = async (name, input?) => (await call(name, input)).result.content[0].text;
  return { mcp, file, build, lists, request, ask, call, said, status: () => ask('GET /server') };
}

test('each route refuses a stranger, and a call must be well formed', async () => {
  const { request, said } = await start();
  const pid = await said('pid');
  for (const route of ['GET /server', 'POST /server/call', 'POST /server/restart']) {
    const body = route.startsWith('POST') ? { name: 'crash', input: {} } : undefined;
    expect((await request(route, body, { authorization: '' })).status).toBe(401);
    expect((await request(route, body, { authorization: 'Bearer other' })).status).toBe(401);
    expect((await request(route, body, { origin: 'http://localhost:1' })).status).toBe(403);
  }
  for (const route of ['GET /server/call', 'GET /server/restart', 'POST /server', 'POST /server/start']) {
    expect((await request(route)).status).toBe(404);
  }
  for (const body of [undefined, { name: 'crash' }, { name: 1, input: {} }, { name: 'crash', input: [] }]) {
    expect((await request('POST /server/call', body)).status).toBe(400);
  }
  expect([await said('calls'), await said('pid')]).toEqual(['pid,calls', pid]);
});

test('the page can neither choose the command nor read it', async () => {
  const { ask, status, file, said } = await start();
  await ask('POST /server/restart', { command: [process.execPath, '-e', ''], args: ['x'] });
  expect(await said('calls')).toBe('calls');
  expect(JSON.stringify([await status(), await ask('GET /offer')])).not.toContain(file);
});

test('arguments arrive exactly, and the key reaches neither the server nor the page', async () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('ANTHROPIC_API_KEY', KEY).stubEnv('CLAUDE_KEY', KEY).stubEnv('DESK_URL', 'kept');
  const { said } = await start();
  expect(await said('echo', { id: 1234567890123456789n })).toContain('"arguments":{"id":1234567890123456789}');
  const names = Object.keys(JSON.parse(await said('env')));
  expect(names.filter((name) => /^(ANTHROPIC_|CLAUDE_KEY|DESK_URL)/.test(name))).toEqual(['DESK_URL']);
  expect(await said('echo', { file: `KEY=${KEY}` })).toContain('KEY=[redacted]');
});

test('a hang, a crash and a flood are each explained, and the next call works', async () => {
  const { call, said, status } = await start({ silenceMs: 3000 });
  expect((await call('hang')).trouble).toEqual({
    message: expect.stringContaining('no answer in time'),
    log: 'Stuck on a lock\n',
  });
  expect((await call('unknown')).trouble.message).toContain('No such tool');
  expect((await call('crash')).trouble).toEqual({
    message: 'The server stopped with exit code 3. The call may have taken effect.',
    log: expect.stringContaining('TypeError: no such ticket'),
  });
  expect((await status()).trouble.message).toContain('exit code 3');
  expect(await said('calls')).toBe('calls');
  expect((await status()).trouble).toBeUndefined();
  expect((await call('huge')).trouble.message).toContain('over the limit of 10 MB');
  expect((await call('flood')).trouble.message).toContain('flooded its output');
  expect(await said('calls')).toBe('calls');
});

test('the list is taken again when the server says that it changed', async () => {
  const { said, lists } = await start();
  await said('grow');
  await expect.poll(() => lists.at(-1)).toEqual(['echo', 'grown']);
});

test('a saved edit is awaited until the server lists it', async () => {
  const { mcp, build, ask, status, said } = await start();
  const save = (description) => mcp.afterSave([{ names: ['echo', 'echo'], path: ['description'], value: description }]);
  const settles = (expected) => expect.poll(status).toMatchObject({ isBusy: false, save: expected });

  build('New');
  save('New');
  await settles({ count: 1, missing: [] });
  save('Newer');
  await settles({ count: 2, missing: ['echo'] });
  build('Newer');
  await ask('POST /server/restart');
  await settles({ count: 2, missing: [] });

  const pid = await said('pid');
  save('Newer');
  await settles({ count: 3, missing: [] });
  expect(await said('pid')).toBe(pid);
});

test('a server that cannot start is an error with its log', async () => {
  const command = [process.execPath, '-e', 'console.error("No token"); process.exit(1)'];
  await expect(startMcp({ command, events: createEvents(), secrets: [], onListed() {} })).rejects.toThrow(
    /exit code 1\.\nserver: No token$/,
  );
});
