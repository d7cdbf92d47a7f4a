import { entriesOf, equalJson, isObject, type JsonObject, type Path, valueAt } from '../document/json';
import { adoptTool } from './adopt';
import { exportFor, type Target } from './emit';
import type { ExportInput, ImportedTool, ListFormat, Note } from './types';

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

/** Lists the tools of a server over HTTP. Rejects with an `ImportError`. */
export type ListMcpTools = (endpoint: McpEndpoint, signal?: AbortSignal) => Promise<McpListing>;

const MORE_PAGES = 'This is one page of a longer list. Import from the server to get every page.';

export const mcp: ListFormat = {
  id: 'mcp',
  label: 'MCP',
  isPaged: true,
  // Bedrock has the same key, and the schema one level below it.
  recognises: (tool) => 'inputSchema' in tool && !isObject(valueAt(tool, ['inputSchema', 'json'])),
  readTool,
  readRequest(result, note) {
    for (const key of ['resultType', 'ttlMs', 'cacheScope']) result.take(key);
    // An empty cursor is a cursor too.
    if (result.take('nextCursor') !== undefined) note(MORE_PAGES, { omitted: ['nextCursor'] });
    return { settings: {} };
  },
  writers: [
    {
      id: 'mcp',
      label: 'MCP',
      summary: "The result of an MCP server's tools/list.",
      fileName: 'mcp-tools.json',
      language: 'json',
      carriesExtras: true,
      write: ({ tools, extras }) => exportFor(mcpTarget(extras), tools),
    },
  ],
};

function readTool(tool: JsonObject, path: Path, note: Note): ImportedTool {
  const adopted = adoptTool(tool, path, { schema: ['inputSchema'], keepsRest: true }, note);
  const isExtra = (key: string): boolean => tool[key] === null || !['name', 'description', 'inputSchema'].includes(key);
  const extras = Object.fromEntries(entriesOf(tool).filter(([key]) => isExtra(key)));
  // Of those, only the output schema has findings to place.
  const fields = { ...adopted.origin.fields, ...('outputSchema' in tool && { outputSchema: ['outputSchema'] }) };
  return { definition: adopted.definition, origin: { path, fields }, extras };
}

/** A tool as an MCP server lists it. */
export function mcpToolOf({ name, description, input_schema }: JsonObject, extras: JsonObject = {}): JsonObject {
  const own = entriesOf({ name, description, inputSchema: input_schema }).filter(([, value]) => value !== undefined);
  return { name, title: extras.title, description, inputSchema: input_schema, ...extras, ...Object.fromEntries(own) };
}

export function mcpTarget(extras: ExportInput['extras']): Target {
  return {
    name: 'MCP',
    // A server may list one of Claude's own fields, which then stands in both places.
    carries: (field, tool) => equalJson(extras?.get(tool)?.[field], tool[field]),
    entries: (tool) => [mcpToolOf(tool, extras?.get(tool))],
    wrap: (tools) => ({ tools }),
  };
}
