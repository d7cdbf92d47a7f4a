import { isObject, valueAt } from '../document/json';
import { adoptTool } from './adopt';
import { exportFor, type Target } from './emit';
import type { ListFormat } from './types';

export interface McpEndpoint {
  readonly url: string;
  readonly headers: Readonly<Record<string, string>>;
}

export interface McpListing {
  /** What the server calls itself. */
  readonly server?: string;
  /** All its tools, as one `tools/list` result. */
  readonly text: string;
}

/** Lists the tools of a server over Streamable HTTP. Rejects with an `ImportError`. */
export type ListMcpTools = (endpoint: McpEndpoint, signal?: AbortSignal) => Promise<McpListing>;

export const mcp: ListFormat = {
  id: 'mcp',
  label: 'MCP',
  isPaged: true,
  // Bedrock has the same key, and the schema one level below it.
  recognises: (tool) => 'inputSchema' in tool && !isObject(valueAt(tool, ['inputSchema', 'json'])),
  readTool: (tool, path, note) => adoptTool(tool, path, { schema: ['inputSchema'] }, note),
  readRequest(result, note) {
    if (result.take('nextCursor')) note('This is one page of a longer list. Import from the server to get every page.');
    return { settings: {} };
  },
  writers: [
    {
      id: 'mcp',
      label: 'MCP',
      summary: "The result of an MCP server's tools/list.",
      fileName: 'mcp-tools.json',
      language: 'json',
      write: ({ tools }) => exportFor(MCP, tools),
    },
  ],
};

const MCP: Target = {
  name: 'MCP',
  entries: ({ name, description, input_schema }) => [{ name, description, inputSchema: input_schema }],
  wrap: (tools) => ({ tools }),
};
