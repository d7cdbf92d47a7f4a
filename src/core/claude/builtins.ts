import type { BetaTool, BetaToolUnion } from '@anthropic-ai/sdk/resources/beta/messages';
import type { JsonObject } from '../document/json';
import { advisorFor } from './advisors';
import { BROWSER_CONFIGS, COMPUTER_CONFIGS, OPTIONS } from './builtin-options';
import { WEB_SEARCH_FEE } from './limits';
import { DEFAULT_MODEL, modelMeantBy } from './models';
import { TOOL_FIELDS } from './tool-fields';

type SdkBuiltin = Exclude<BetaToolUnion, BetaTool>;
export type BuiltinType = SdkBuiltin['type'];
type SdkShape<Type, Each = SdkBuiltin> = Each extends { type: infer Own } ? (Type extends Own ? Each : never) : never;

export interface Builtin<Field extends PropertyKey = string> {
  /** Versions of one tool share a family. */
  readonly family: string;
  readonly summary: string;
  /** The `name` it must have. Toolsets have none. */
  readonly name?: string;
  /** For a toolset, the name that no other tool may take. */
  readonly reserves?: string;
  /** `client` tools run on the user's side, `server` tools on Anthropic's. */
  readonly side: 'client' | 'server';
  /** Every field but `type` and `name`, as a JSON Schema. */
  readonly fields: Readonly<Record<Field, JsonObject>>;
  /** The required options, with values to start from. */
  readonly required?: JsonObject;
  /** The `anthropic-beta` header it needs. */
  readonly beta?: string;
  /** The published tokens that it adds to a request, on models from 4.7 and, where that differs, before. */
  readonly tokens?: readonly [number, number?];
}

const { cache_control, strict, defer_loading, allowed_callers, input_examples } = TOOL_FIELDS;
const { max_uses, allowed_domains, blocked_domains, response_inclusion, use_cache } = OPTIONS;
const COMMON = { strict, defer_loading, allowed_callers, cache_control };
const CLIENT = { ...COMMON, input_examples };
const WEB = { max_uses, allowed_domains, blocked_domains, ...COMMON };

const BASH = {
  family: 'Bash',
  summary: 'Runs shell commands in a session that you keep.',
  name: 'bash',
  tokens: [325, 244],
  side: 'client',
  fields: CLIENT,
} as const;
const TEXT_EDITOR = {
  family: 'Text editor',
  summary: 'Views, creates and edits files.',
  name: 'str_replace_based_edit_tool',
  side: 'client',
  fields: CLIENT,
} as const;
const WEB_SEARCH = {
  family: 'Web search',
  summary: `Searches the web and cites its sources. Costs $${1000 * WEB_SEARCH_FEE} per 1,000 searches.`,
  name: 'web_search',
  side: 'server',
  fields: { user_location: OPTIONS.user_location, ...WEB },
} as const;
const { citations, max_content_tokens, url_sources } = OPTIONS;
const WEB_FETCH = {
  family: 'Web fetch',
  summary: 'Reads a web page or a PDF by its URL.',
  name: 'web_fetch',
  side: 'server',
  fields: { max_content_tokens, citations, url_sources, ...WEB },
} as const;
const CODE_EXECUTION = {
  family: 'Code execution',
  summary: 'Runs code in a sandbox, which can also call your tools.',
  name: 'code_execution',
  side: 'server',
  fields: COMMON,
} as const;
const SEARCH_BM25 = {
  family: 'Tool search (words)',
  summary: 'Finds deferred tools from a query in plain language.',
  name: 'tool_search_tool_bm25',
  side: 'server',
  fields: COMMON,
} as const;
const SEARCH_REGEX = {
  family: 'Tool search (regex)',
  summary: 'Finds deferred tools with a regular expression.',
  name: 'tool_search_tool_regex',
  side: 'server',
  fields: COMMON,
} as const;
const { display_width_px, display_height_px, display_number, enable_zoom } = OPTIONS;
const COMPUTER = {
  family: 'Computer (earlier models)',
  summary: 'Sees the screen and drives the mouse and keyboard.',
  name: 'computer',
  side: 'client',
  fields: { display_width_px, display_height_px, display_number, ...CLIENT },
  required: { display_width_px: 1280, display_height_px: 800 },
} as const;

/** Each family's newest version comes first. A type or an option that the SDK gains fails the type check here. */
const BY_TYPE: { readonly [Type in BuiltinType]: Builtin<Exclude<keyof SdkShape<Type>, 'type' | 'name'>> } = {
  web_search_20260318: { ...WEB_SEARCH, fields: { ...WEB_SEARCH.fields, response_inclusion } },
  web_search_20260209: WEB_SEARCH,
  web_search_20250305: WEB_SEARCH,
  web_fetch_20260318: { ...WEB_FETCH, fields: { ...WEB_FETCH.fields, use_cache, response_inclusion } },
  web_fetch_20260309: { ...WEB_FETCH, fields: { ...WEB_FETCH.fields, use_cache } },
  web_fetch_20260209: WEB_FETCH,
  web_fetch_20250910: WEB_FETCH,
  code_execution_20260521: CODE_EXECUTION,
  code_execution_20260120: CODE_EXECUTION,
  code_execution_20250825: CODE_EXECUTION,
  code_execution_20250522: CODE_EXECUTION,
  tool_search_tool_bm25_20251119: SEARCH_BM25,
  tool_search_tool_bm25: SEARCH_BM25,
  tool_search_tool_regex_20251119: SEARCH_REGEX,
  tool_search_tool_regex: SEARCH_REGEX,
  bash_20250124: BASH,
  bash_20241022: { ...BASH, beta: 'computer-use-2024-10-22' },
  text_editor_20250728: { ...TEXT_EDITOR, fields: { max_characters: OPTIONS.max_characters, ...CLIENT } },
  text_editor_20250429: TEXT_EDITOR,
  text_editor_20250124: { ...TEXT_EDITOR, name: 'str_replace_editor' },
  text_editor_20241022: { ...TEXT_EDITOR, name: 'str_replace_editor', beta: 'computer-use-2024-10-22' },
  memory_20250818: {
    family: 'Memory',
    summary: 'Keeps notes in files that you store between conversations.',
    name: 'memory',
    side: 'client',
    fields: CLIENT,
  },
  wait_20261101: {
    family: 'Wait',
    summary: 'Waits for tool calls that are still running.',
    name: 'wait',
    side: 'client',
    fields: { max_wait_seconds: OPTIONS.max_wait_seconds, cache_control },
  },
  browser_toolset_20260801: {
    family: 'Browser toolset',
    summary: 'Navigates, reads and fills in pages in a browser that you drive.',
    reserves: 'browser',
    tokens: [6600],
    side: 'client',
    fields: { configs: BROWSER_CONFIGS, cache_control },
  },
  computer_toolset_20260801: {
    family: 'Computer toolset',
    summary: 'Sees the screen and drives the mouse and keyboard, with one tool for each action.',
    reserves: 'computer',
    tokens: [4500],
    side: 'client',
    fields: { configs: COMPUTER_CONFIGS, cache_control },
  },
  computer_20251124: { ...COMPUTER, fields: { ...COMPUTER.fields, enable_zoom }, beta: 'computer-use-2025-11-24' },
  computer_20250124: { ...COMPUTER, beta: 'computer-use-2025-01-24' },
  computer_20241022: { ...COMPUTER, beta: 'computer-use-2024-10-22' },
  advisor_20260301: {
    family: 'Advisor',
    summary: 'Consults another model in the middle of a task.',
    name: 'advisor',
    side: 'server',
    fields: { model: OPTIONS.model, max_uses, max_tokens: OPTIONS.max_tokens, caching: OPTIONS.caching, ...COMMON },
    required: { model: DEFAULT_MODEL },
    beta: 'advisor-tool-2026-03-01',
  },
  mcp_toolset: {
    family: 'MCP toolset',
    summary: 'Offers the tools of a remote MCP server that the request names.',
    side: 'server',
    fields: {
      mcp_server_name: OPTIONS.mcp_server_name,
      default_config: OPTIONS.default_config,
      configs: OPTIONS.configs,
      tools: OPTIONS.tools,
      cache_control,
    },
    required: { mcp_server_name: 'my_server' },
    beta: 'mcp-client-2026-11-21',
  },
};

export const BUILTINS: ReadonlyMap<string, Builtin> = new Map(Object.entries(BY_TYPE));

export function builtinOf(tool: JsonObject): Builtin | undefined {
  return typeof tool.type === 'string' ? BUILTINS.get(tool.type) : undefined;
}

/** The smallest definition that the API accepts for a type, on this model. */
export function starterFor(type: string, model: string = DEFAULT_MODEL): JsonObject {
  const { name, required } = BUILTINS.get(type) ?? {};
  return { type, name, ...required, ...(name === 'advisor' && { model: advisorFor(modelMeantBy(model) ?? model) }) };
}
