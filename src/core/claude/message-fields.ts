import type { BetaContentBlockParam, BetaMessageParam } from '@anthropic-ai/sdk/resources/beta/messages';
import type { JsonObject } from '../document/json';

export const CALL_ID = /^[a-zA-Z0-9_-]+$/;

const string = { type: 'string' };
const any = {};
const typed = (type: JsonObject): JsonObject => ({ type: 'object', properties: { type }, required: ['type'] });

export const CONTENT = { type: ['string', 'array'], items: typed(string) };

const RESULT_BLOCKS = ['text', 'image', 'document', 'search_result', 'tool_reference', 'browser_state'];
const resultContent = { ...CONTENT, items: typed({ enum: RESULT_BLOCKS }) };

/** A shape names every field of the SDK's type. One that the SDK gains fails the type check here. */
type Fields<Param> = Record<Exclude<Param extends unknown ? keyof Param : never, 'type'>, JsonObject>;
type Block = BetaContentBlockParam;

function blockOf<Type extends Block['type']>(
  fields: Fields<Extract<Block, { type: Type }>>,
  required: readonly string[],
): JsonObject {
  return { properties: { type: any, ...fields }, required };
}

/** Only a system message may do without content. */
export const MESSAGE_SHAPE = {
  type: 'object',
  properties: {
    role: { enum: ['user', 'assistant', 'system'] },
    content: CONTENT,
    clear_at: any,
    output_config: any,
  } satisfies Fields<BetaMessageParam>,
  required: ['role'],
};

interface BlockFacts {
  /** A JSON Schema, for the blocks that people write by hand. */
  readonly shape?: JsonObject;
  /** The only role that may hold it. */
  readonly role?: string;
}

const source = { type: 'object' };

export const BLOCKS: ReadonlyMap<string, BlockFacts> = new Map(
  Object.entries({
    text: { shape: blockOf<'text'>({ text: string, cache_control: any, citations: any }, ['text']) },
    image: { shape: blockOf<'image'>({ source, cache_control: any, transformations: any }, ['source']) },
    document: {
      shape: blockOf<'document'>({ source, cache_control: any, citations: any, context: any, title: any }, ['source']),
    },
    thinking: {
      role: 'assistant',
      shape: blockOf<'thinking'>({ thinking: string, signature: string }, ['thinking', 'signature']),
    },
    tool_use: {
      role: 'assistant',
      shape: blockOf<'tool_use'>(
        { id: string, name: string, input: { type: 'object' }, cache_control: any, caller: any, toolset_name: any },
        ['id', 'name', 'input'],
      ),
    },
    tool_result: {
      role: 'user',
      shape: blockOf<'tool_result'>(
        {
          tool_use_id: string,
          content: resultContent,
          is_error: { type: ['boolean', 'null'] },
          status: { enum: ['running', 'completed', 'failed'] },
          cache_control: any,
          toolset_name: any,
        },
        ['tool_use_id'],
      ),
    },
    search_result: {},
    redacted_thinking: {},
    server_tool_use: {},
    web_search_tool_result: {},
    web_fetch_tool_result: {},
    advisor_tool_result: {},
    code_execution_tool_result: {},
    bash_code_execution_tool_result: {},
    text_editor_code_execution_tool_result: {},
    tool_search_tool_result: {},
    mcp_tool_use: {},
    mcp_tool_result: {},
    container_upload: {},
    compaction: {},
    tool_addition: {},
    tool_removal: {},
    mcp_tool_listing: {},
    fallback: {},
  } satisfies Record<Block['type'], BlockFacts>),
);

/** Converse marks a breakpoint with an entry among the blocks, which is no block of the turn. */
export const CACHE_POINT = 'cachePoint';
