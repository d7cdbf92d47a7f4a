import { afterEach, expect, test } from 'vitest';
import { mcpTool, startMcpServer, startRawMcpServer } from '../testing/mcp-server';
import { listOverHttp } from './mcp';
import { httpSession } from './mcp-session';

let server;
afterEach(() => server.close());

const list = (url = server.url, headers = {}) => listOverHttp({ url, headers });

test('takes every page, with each tool as the server wrote it', async () => {
  const tools = ['a', 'b', 'c', 'd', 'e'].map(mcpTool);
  server = await startMcpServer(tools);
  expect(await list()).toEqual({ server: 'depot', text: JSON.stringify({ tools }) });
});

test('reaches a server that speaks only the 2026 protocol', async () => {
  const tools = ['a', 'b', 'c'].map(mcpTool);
  server = await startMcpServer(tools, { legacy: 'reject' });
  expect(JSON.parse((await list()).text).tools).toEqual(tools);
});

test('one bad tool does not sink the others', async () => {
  const tools = [mcpTool('a'), { name: 'no root type', inputSchema: { properties: {} } }];
  server = await startMcpServer(tools);
  expect(JSON.parse((await list()).text).tools).toEqual(tools);
});

test('a list that goes round in a circle is refused', async () => {
  server = await startMcpServer(() => ({ tools: [mcpTool('a')], nextCursor: 'again' }));
  await expect(list()).rejects.toThrow('never ends');
});

test('an empty cursor leads to the next page', async () => {
  server = await startMcpServer(({ params }) =>
    params?.cursor === '' ? { tools: [mcpTool('b')] } : { tools: [mcpTool('a')], nextCursor: '' },
  );
  expect(JSON.parse((await list()).text).tools).toEqual(['a', 'b'].map(mcpTool));
});

test('a server that ends its list with an empty cursor gives each tool once', async () => {
  server = await startMcpServer(() => ({ tools: [mcpTool('a')], nextCursor: '' }));
  expect(JSON.parse((await list()).text).tools).toEqual([mcpTool('a')]);
});

test.each(['/mcp', '/sse'])('big integers arrive exactly from %s', async (route) => {
  const tools =
    '[{"name":"12345678901234567890","inputSchema":{"enum":[1234567890123456789,-9007199254740993,0.12345678901234568]}}]';
  server = await startRawMcpServer(tools);
  expect(await list(new URL(route, server.url).href)).toEqual({ server: 'old', text: `{"tools":${tools}}` });
});

test('a session with an older SSE server calls one tool after another', async () => {
  server = await startRawMcpServer(JSON.stringify([mcpTool('a')]));
  const session = httpSession(
    { url: new URL('/sse', server.url).href, headers: {} },
    { listener() {}, onReconnect() {} },
  );
  const call = (id) => session.call('a', { id }, new AbortController().signal);
  const results = [await call('first'), await call('second')];
  await session.close();
  expect(results.map(({ content }) => content[0].text)).toEqual(['{"id":"first"}', '{"id":"second"}']);
});

test('sends headers, and says when they are needed', async () => {
  server = await startMcpServer([mcpTool('a')], { token: 'dummy' });
  await expect(list()).rejects.toThrow('Authorization header');
  expect((await list(server.url, { Authorization: 'Bearer dummy' })).server).toBe('depot');
});

test('names the cause of each other failure', async () => {
  server = await startMcpServer(() => {
    throw new Error('The depot is closed');
  });
  await expect(list()).rejects.toThrow('The depot is closed');
  await expect(list('localhost:3000')).rejects.toThrow('whole URL');
  await expect(list(server.url.replace('//', '//user:dummy@'))).rejects.toThrow('user name or password');
  await expect(list(server.url, { Authorization: 'dum\nmy' })).rejects.toThrow('HTTP does not allow');
  await expect(list(`${server.url}x`)).rejects.toThrow('404');
  await expect(list(new URL('/', server.url).href)).rejects.toThrow('not as an MCP server');
  await server.close();
  await expect(list()).rejects.toThrow('could not be reached');
});
