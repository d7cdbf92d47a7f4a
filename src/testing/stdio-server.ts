/**
 * A stdio MCP server that misbehaves on request, for `node -e`. It lists the tools in the JSON file that is its
 * argument, as that was when it started.
 */
export const STDIO_SERVER = String.raw`
  let tools = JSON.parse(require('fs').readFileSync(process.argv[1], 'utf8'));
  const say = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
  const text = (words) => ({ content: [{ type: 'text', text: words }] });
  const calls = [];
  const TOOLS = {
    pid: () => text(String(process.pid)),
    env: () => text(JSON.stringify(process.env)),
    calls: () => text(calls.join()),
    hang: () => console.error('Stuck on a lock'),
    crash: () => { console.error('TypeError: no such ticket'); process.exit(3); },
    flood: () => void setInterval(() => console.log('y\n'.repeat(50000))),
    huge: () => text('x'.repeat(11 * 2 ** 20)),
    async orphan() {
      const stubborn = 'process.on("SIGTERM", () => {}); setTimeout(process.exit, 30000);' +
        'const http = require("http").createServer((_, reply) => reply.end());' +
        'http.listen(0, "127.0.0.1", () => process.stdout.write("http://127.0.0.1:" + http.address().port));';
      const child = require('child_process').spawn(process.execPath, ['-e', stubborn]);
      return text(String(await require('events').once(child.stdout, 'data')));
    },
    grow() {
      tools = [...tools, { name: 'grown', inputSchema: { type: 'object' } }];
      say({ method: 'notifications/tools/list_changed' });
      return text('Grown');
    },
  };
  require('readline').createInterface({ input: process.stdin }).on('line', async (line) => {
    const { id, method, params } = JSON.parse(line);
    if (method === 'initialize') {
      const serverInfo = { name: 'desk', version: '1' };
      say({ id, result: { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo } });
    }
    if (method === 'tools/list') say({ id, result: { tools } });
    if (method !== 'tools/call') return;
    calls.push(params.name);
    if (params.name === 'unknown') return say({ id, error: { code: -32602, message: 'No such tool' } });
    const result = TOOLS[params.name] ? await TOOLS[params.name]() : text(line);
    if (result) say({ id, result });
  });`;
