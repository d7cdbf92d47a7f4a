import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, Server } from '@modelcontextprotocol/server';

export const mcpTool = (name) => ({
  name,
  description: `Looks up ${name}.`,
  inputSchema: { required: ['id'], type: 'object', properties: { id: { type: 'string' } } },
});

/** The official MCP server on loopback. `list` is its tools, two to a page, or a handler for `tools/list`. */
export async function startMcpServer(list, { cors = true, token = '', legacy = 'stateless' } = {}) {
  const page = ({ params }) => {
    const start = Number(params?.cursor ?? 0);
    return { tools: list.slice(start, start + 2), ...(start + 2 < list.length && { nextCursor: String(start + 2) }) };
  };
  const handle = toNodeHandler(
    createMcpHandler(
      () => {
        const server = new Server({ name: 'depot', version: '1.0.0' }, { capabilities: { tools: {} } });
        server.setRequestHandler('tools/list', Array.isArray(list) ? page : list);
        server.setRequestHandler('tools/call', ({ params }) => ({
          content: [{ type: 'text', text: JSON.stringify(params.arguments) }],
        }));
        return server;
      },
      { legacy },
    ),
  );

  const http = createServer((request, response) => {
    if (cors) {
      response.setHeader('access-control-allow-origin', '*');
      response.setHeader('access-control-allow-headers', request.headers['access-control-request-headers'] ?? '*');
      response.setHeader('access-control-expose-headers', '*');
    }
    if (request.method === 'OPTIONS') return response.writeHead(204).end();
    if (request.url === '/') return response.writeHead(200, { 'content-type': 'text/html' }).end('<h1>Depot</h1>');
    if (request.url !== '/mcp') return response.writeHead(404).end('Not here');
    if (token && request.headers.authorization !== `Bearer ${token}`) return response.writeHead(401).end();
    void handle(request, response);
  });
  return listening(http);
}

async function listening(http) {
  await once(http.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${http.address().port}/mcp`,
    async close() {
      http.closeAllConnections();
      await new Promise((resolve) => http.close(resolve));
    },
  };
}

/** Answers JSON-RPC by hand, so that `tools` goes out as the very text given. */
function replyTo({ id, method, params }, tools) {
  const greeting = {
    protocolVersion: params?.protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'old', version: '1' },
  };
  const echo = { content: [{ type: 'text', text: JSON.stringify(params?.arguments) }] };
  const result = JSON.stringify({ initialize: greeting, 'tools/call': echo }[method]) ?? `{"tools":${tools}}`;
  return id === undefined ? undefined : `{"jsonrpc":"2.0","id":${id},"result":${result}}`;
}

/** The HTTP and SSE transport of 2024 at /sse, and plain JSON replies at /mcp. */
export async function startRawMcpServer(tools) {
  let events;
  const http = createServer(async (request, response) => {
    response.setHeader('access-control-allow-origin', '*');
    response.setHeader('access-control-allow-headers', '*');
    if (request.method === 'OPTIONS') return response.writeHead(204).end();
    if (request.method === 'GET' && request.url === '/sse') {
      events = response.writeHead(200, { 'content-type': 'text/event-stream' });
      return events.write('event: endpoint\r\ndata: /messages?session=12345678901234567890\r\n\r\n');
    }
    if (request.method === 'GET' || request.url === '/sse') return response.writeHead(405).end();
    const reply = replyTo(await json(request), tools);
    if (reply && request.url === '/mcp') {
      return response.writeHead(200, { 'content-type': 'application/json' }).end(reply);
    }
    if (request.url !== '/mcp' && !request.url.endsWith('=12345678901234567890')) return response.writeHead(404).end();
    if (reply) events.write(`event: message\ndata: ${reply}\n\n`);
    response.writeHead(202).end();
  });
  return listening(http);
}
