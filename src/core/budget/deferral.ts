import { type BuiltinType, starterFor } from '../claude/builtins';
import { asString, type JsonObject } from '../document/json';
import { estimateTool } from './estimate';

/** Beyond this many loaded tools, deferring some is worth suggesting. */
export const MANY_TOOLS = 20;
/** How many deferred tools one search brings into the prompt, unless it asks for another number. */
export const TOOLS_PER_SEARCH = 5;
/** The search that takes plain words, which suits tools whose names follow no pattern. */
export const TOOL_SEARCH_TYPE: BuiltinType = 'tool_search_tool_bm25_20251119';

export function isToolSearch(tool: JsonObject): boolean {
  return asString(tool.type)?.startsWith('tool_search_tool_') ?? false;
}

/** What deferring adds to a request of these tools: a search, unless one is loaded already. */
export function searchTokens(tools: readonly JsonObject[], model: string): number {
  const searches = tools.filter(isToolSearch);
  if (searches.some((search) => search.defer_loading !== true)) return 0;
  return estimateTool(searches[0] ?? starterFor(TOOL_SEARCH_TYPE), model);
}

/** What Claude gives a search tool, named as in its input: plain words for BM25, or a regular expression. */
export interface Search {
  readonly kind: 'query' | 'pattern';
  readonly text: string;
}

/** In characters. */
export const LONGEST_SEARCH: Readonly<Record<Search['kind'], number>> = { query: 500, pattern: 200 };

export function searchKindOf(tool: JsonObject): Search['kind'] | undefined {
  if (!isToolSearch(tool)) return undefined;
  return asString(tool.type)?.includes('regex') ? 'pattern' : 'query';
}
