import { isCustomTool } from '../claude/tool-fields';
import { isObject, type JsonObject } from '../document/json';
import { exportFor } from '../formats/emit';
import { mcpTarget, mcpToolOf } from '../formats/mcp';
import type { ExportInput, Loss } from '../formats/types';

export const SERVER_NAME = 'my-tools';
export const WHY_NO_PRINTING = 'Standard output carries the protocol, so log to standard error.';

export interface ServedTool {
  /** In Claude's shape. */
  readonly definition: JsonObject;
  /** As the server lists it. */
  readonly listed: JsonObject;
  /** With one, its function returns data and not text. */
  readonly outputSchema?: JsonObject;
}

/** What a generated MCP server offers. It loses what the `mcp` export does. */
export function serverOf({ tools, extras }: ExportInput): { served: ServedTool[]; losses: readonly Loss[] } {
  const served = tools.filter(isCustomTool).map((definition) => {
    const listed = mcpToolOf(definition, extras?.get(definition));
    return { definition, listed, outputSchema: isObject(listed.outputSchema) ? listed.outputSchema : undefined };
  });
  return { served, losses: exportFor(mcpTarget(extras), tools).losses };
}
