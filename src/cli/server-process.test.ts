import { expect, test } from 'vitest';
import { listAndClose } from '../api/mcp';
import { connectOver } from '../api/mcp-connect';
import { ServerProcess } from './server-process';

/** Ignores both the end of its input and SIGTERM, and holds a port so that a test can tell whether it lives. */
const STUBBORN = `
  process.on('SIGTERM', () => {});
  const http = require('http').createServer((_, response) => response.end()).listen(0, '127.0.0.1', () => {
    console.log('Starting up');
    require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
      const { id, method, params } = JSON.parse(line);
      const serverInfo = { name: 'http://127.0.0.1:' + http.address().port, version: '1' };
      const result = method === 'initialize'
        ? JSON.stringify({ protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo })
        : '{"tools":[{"name":"a","inputSchema":{"const":1234567890123456789}}]}';
      if (id !== undefined) console.log('{"jsonrpc":"2.0","id":' + id + ',"result":' + result + '}');
    });
  });
  setTimeout(process.exit, 120000);`;
const WRAPPER = `require('child_process').spawn(process.execPath, ['-e', ${JSON.stringify(STUBBORN)}], { stdio: 'inherit' })`;

test('lists exactly, and ends a server behind a wrapper', async () => {
  const { server, text } = await listAndClose(connectOver(() => new ServerProcess(process.execPath, ['-e', WRAPPER])));
  expect(text).toContain('"const":1234567890123456789');
  await expect.poll(() => fetch(server).then(Boolean, () => false)).toBe(false);
});

test('a server that crashes leaves the end of its log', async () => {
  const server = new ServerProcess(process.execPath, ['-e', 'console.error("No token")']);
  await expect(listAndClose(connectOver(() => server))).rejects.toThrow('closed the connection');
  expect(server.log).toBe('No token\n');
});
