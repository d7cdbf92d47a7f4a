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
    orphan: () => {
      const stubborn = 'process.on("SIGTERM", () => {}); setTimeout(() => {}, 30000)';
      return text(String(require('child_process').spawn(process.execPath, ['-e', stubborn], { stdio: 'ignore' }).pid));
    },
    grow() {
      tools = [...tools, { name: 'grown', inputSchema: { type: 'object' } }];
      say({ method: 'notifications/tools/list_changed' });
      return text('Grown');
    },
  };
  require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
    const { id, method, params } = JSON.parse(line);
    if (method === 'initialize') {
      const serverInfo = { name: 'desk', version: '1' };
      say({ id, result: { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo } });
    }
    if (method === 'tools/list') say({ id, result: { tools } });
    if (method !== 'tools/call') return;
    calls.push(params.name);
    if (params.name === 'unknown') return say({ id, error: { code: -32602, message: 'No such tool' } });
    const result = TOOLS[params.name] ? TOOLS[params.name]() : text(line);
    if (result) say({ id, result });
  });`;
