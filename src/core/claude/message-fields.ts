import type { BetaContentBlockParam } from '@anthropic-ai/sdk/resources/beta/messages';
import type { JsonObject } from '../document/json';

export const CALL_ID = /^[a-zA-Z0-9_-]+$/;

const string = { type: 'string' };
const needing = (properties: JsonObject, optional: JsonObject = {}): JsonObject => ({
  properties: { ...properties, ...optional },
  required: Object.keys(properties),
});

const content = { type: ['string', 'array'], items: { type: 'object', ...needing({ type: string }) } };

const RESULT_BLOCKS = ['text', 'image', 'document', 'search_result', 'tool_reference', 'browser_state'];
const resultContent = { ...content, items: { type: 'object', ...needing({ type: { enum: RESULT_BLOCKS } }) } };

/** Only a system message may do without content. */
export const MESSAGE_SHAPE = {
  type: 'object',
  ...needing({ role: { enum: ['user', 'assistant', 'system'] } }, { content }),
};

/** The blocks that people write by hand, each as a JSON Schema, with the role that may hold it. */
export const BLOCK_SHAPES: ReadonlyMap<string, { readonly shape: JsonObject; readonly role?: string }> = new Map(
  Object.entries({
    text: { shape: needing({ text: string }) },
    thinking: { role: 'assistant', shape: needing({ thinking: string, signature: string }) },
    tool_use: { role: 'assistant', shape: needing({ id: string, name: string, input: { type: 'object' } }) },
    tool_result: {
      role: 'user',
      shape: needing(
        { tool_use_id: string },
        {
          content: resultContent,
          is_error: { type: ['boolean', 'null'] },
          status: { enum: ['running', 'completed', 'failed'] },
        },
      ),
    },
  } satisfies Partial<Record<BetaContentBlockParam['type'], unknown>>),
);
