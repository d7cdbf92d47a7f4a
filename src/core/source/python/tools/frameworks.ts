import type { Text } from '../../traced';
import { readAsAnthropic } from '../docstring/anthropic';
import { readAsFastMcp, readAsPydanticAi } from '../docstring/griffe';
import { readAsLangChain } from '../docstring/langchain';
import type { Docstring } from '../docstring/sections';
import { dedent, trimmed } from '../docstring/text';
import { type Arguments, knownString, truthOf } from '../run/values';
import type { Dialect } from '../schema/dialect';

export interface DocContext {
  /** The docstring as it is written, where the one that is passed has been through `inspect.cleandoc`. */
  readonly raw: Text;
  readonly options: Arguments;
  readonly hasReturnType: boolean;
}

/** How a library makes a tool of a function. */
export interface Framework {
  readonly name: string;
  readonly dialect: Dialect;
  readDoc(doc: Text, context: DocContext): Docstring;
  /** Whether `Args:` in a docstring describes the parameters. */
  readsArgs(options: Arguments): boolean;
  /** The types, notes and defaults that mark a parameter as the framework's to fill. */
  readonly injected?: RegExp;
  readonly injectedNames?: RegExp;
  /** The options that go into the definition as they are. */
  readonly fields?: readonly string[];
  /** The options that give a schema in place of the signature's. */
  readonly schemaOption?: string;
  /** Options whose effect on the definition is not followed. */
  readonly unread?: readonly string[];
  readonly isMcp?: boolean;
  /** Whether a tool without a description is sent with an empty one. */
  readonly sendsEmpty?: boolean;
  /** What the schema's title adds to the function's name. */
  readonly titleSuffix?: string;
}

const whole = (description: Text): Docstring => ({ description, parameters: new Map() });

export const MCP_SDK: Framework = {
  name: 'MCP SDK',
  dialect: { untyped: 'string' },
  readDoc: (_, { raw }) => whole(raw),
  readsArgs: () => false,
  injected: /^(?:Context|Resolve)$/,
  isMcp: true,
  sendsEmpty: true,
};

/** Version 1, whose server is `mcp.server.fastmcp.FastMCP`. */
export const MCP_SDK_1: Framework = {
  ...MCP_SDK,
  dialect: { untyped: 'string', titlesFields: true },
  titleSuffix: 'Arguments',
};

export const FASTMCP: Framework = {
  name: 'FastMCP',
  dialect: { inlines: true, isClosed: true, readsNotes: true, dropsIllTypedNone: true },
  readDoc: readAsFastMcp,
  readsArgs: () => true,
  injected: /^(?:Context|Depends|Shared|Current[A-Z]\w*|Progress|TokenClaim)$/,
  isMcp: true,
};

/** Before version 3, which leaves `Args:` in the description. */
export const FASTMCP_2: Framework = {
  ...FASTMCP,
  dialect: { readsNotes: true },
  readDoc: whole,
  readsArgs: () => false,
};

export const ANTHROPIC: Framework = {
  name: 'Anthropic SDK',
  dialect: { titlesFields: true, isClosed: true },
  readDoc: readAsAnthropic,
  readsArgs: () => true,
  fields: ['strict', 'input_examples', 'defer_loading', 'cache_control', 'allowed_callers', 'eager_input_streaming'],
  schemaOption: 'input_schema',
  sendsEmpty: true,
};

const parsesDocstring = (options: Arguments): boolean => truthOf(options.named.get('parse_docstring')) === true;

export const LANGCHAIN: Framework = {
  name: 'LangChain',
  dialect: { inlines: true, readsNotes: true },
  readDoc: (doc, { raw, options }) => (parsesDocstring(options) ? readAsLangChain(doc) : whole(trimmed(dedent(raw)))),
  readsArgs: parsesDocstring,
  injected: /^(?:RunnableConfig|ToolRuntime|Injected\w+)$/,
  injectedNames: /^(?:run_manager|callbacks)$/,
  schemaOption: 'args_schema',
  unread: ['infer_schema', 'extras'],
};

export const PYDANTIC_AI: Framework = {
  name: 'Pydantic AI',
  dialect: { isClosed: true },
  readDoc: (doc, { hasReturnType, options }) =>
    readAsPydanticAi(doc, hasReturnType, knownString(options.named.get('docstring_format'))),
  readsArgs: () => true,
  injected: /^RunContext$/,
  fields: ['strict'],
  unread: ['prepare', 'schema_generator', 'function_schema'],
};

/** The framework that a dotted name belongs to. */
export function frameworkOf(name: string): Framework | undefined {
  if (name.startsWith('mcp.server.fastmcp')) return MCP_SDK_1;
  if (/^mcp\.|^MCPServer\./.test(name)) return MCP_SDK;
  if (/^fastmcp\b/.test(name)) return FASTMCP;
  if (/^(?:langchain|langgraph)(?:_\w+)?\b/.test(name)) return LANGCHAIN;
  return /^pydantic_ai\b/.test(name) ? PYDANTIC_AI : undefined;
}
