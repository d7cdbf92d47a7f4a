import { builtinOf, starterFor } from '../claude/builtins';
import { isCustomTool } from '../claude/tool-fields';
import { asObject, type JsonObject } from '../document/json';
import { remove, set } from '../document/operations';
import { printJson } from '../document/print';
import { memoize } from '../memoize';
import { definitionOf, withOperations } from '../workspace/tools';
import { newTool, type ToolEntry } from '../workspace/workspace';
import { isToolSearch, TOOL_SEARCH_TYPE } from './deferral';

type Tools = readonly ToolEntry[];

/** Toolsets defer their members one by one, and a deferred search could never be found. */
export function canDefer(tool: JsonObject): boolean {
  return isCustomTool(tool) || (builtinOf(tool)?.fields.defer_loading !== undefined && !isToolSearch(tool));
}

/** Puts a breakpoint on the last loaded tool. The last one that there was moves there, with its `ttl`. */
export function cacheAllTools(tools: Tools): Tools {
  const loaded = tools.filter(isLoaded);
  const from = loaded.findLast(breakpointOf);
  const to = loaded.at(-1);
  if (from === to) return tools;
  const breakpoint = (from && breakpointOf(from)) ?? { type: 'ephemeral' };
  return tools.map((tool) => {
    if (tool === to) return withOperations(tool, [set(['cache_control'], breakpoint)]);
    return tool === from ? withOperations(tool, [remove(['cache_control'])]) : tool;
  });
}

/** Remembered, so that the page can work through many tools in slices before it calls `deferTools`. */
export const asDeferred: (tool: ToolEntry) => ToolEntry = memoize((tool: ToolEntry) =>
  withOperations(tool, [set(['defer_loading'], true), remove(['cache_control'])]),
);

/** Defers tools and makes sure that a search can find them. A deferred tool cannot hold a breakpoint, so it moves. */
export function deferTools(tools: Tools, ids: ReadonlySet<string>): Tools {
  const displaced = tools.filter(({ id }) => ids.has(id)).findLast(breakpointOf);
  const deferred = withToolSearch(tools.map((tool) => (ids.has(tool.id) ? asDeferred(tool) : tool)));
  const breakpoint = displaced && breakpointOf(displaced);
  const last = deferred.findLast(isLoaded);
  if (!breakpoint || !last || breakpointOf(last)) return deferred;
  return deferred.map((tool) => (tool === last ? withOperations(tool, [set(['cache_control'], breakpoint)]) : tool));
}

/** Removes one option, such as `strict` or `defer_loading`. */
export function withoutOption(tool: ToolEntry, option: string): ToolEntry {
  return withOperations(tool, [remove([option])]);
}

function withToolSearch(tools: Tools): Tools {
  const searches = tools.filter((tool) => isToolSearch(definitionOf(tool) ?? {}));
  if (searches.some(isLoaded)) return tools;
  const [idle] = searches;
  if (!idle) return [newTool(printJson(starterFor(TOOL_SEARCH_TYPE))), ...tools];
  return tools.map((tool) =>
    tool === idle ? { ...withOperations(tool, [remove(['defer_loading'])]), enabled: true } : tool,
  );
}

function isLoaded(tool: ToolEntry): boolean {
  const definition = definitionOf(tool);
  return tool.enabled && definition !== undefined && definition.defer_loading !== true;
}

function breakpointOf(tool: ToolEntry): JsonObject | undefined {
  return asObject(definitionOf(tool)?.cache_control);
}
