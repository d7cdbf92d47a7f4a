import { CACHE_POINT } from '../claude/message-fields';
import {
  asObject,
  entriesOf,
  isArray,
  isObject,
  type Json,
  type JsonObject,
  type Path,
  valueAt,
} from '../document/json';
import type { ReadRequest } from './types';

/** Stands for a kind that Claude lacks or spells otherwise, such as `json` or `image`. It is valid anywhere. */
const UNJUDGED = { type: 'document', source: {} };

/** A request to Bedrock's Converse API as the Messages request that it becomes, so that the same rules judge it. */
export function asMessagesRequest(body: JsonObject, path: Path): ReadRequest['body'] {
  const config = body.toolConfig ? ['toolConfig'] : [];
  const fields = {
    model: ['modelId'],
    max_tokens: ['inferenceConfig', 'maxTokens'],
    temperature: ['inferenceConfig', 'temperature'],
    top_p: ['inferenceConfig', 'topP'],
    top_k: ['additionalModelRequestFields', 'top_k'],
    messages: ['messages'],
    system: ['system'],
    tools: [...config, 'tools'],
    tool_choice: [...config, 'toolChoice'],
    thinking: ['additionalModelRequestFields', 'thinking'],
    output_config: ['additionalModelRequestFields', 'output_config'],
    anthropic_beta: ['additionalModelRequestFields', 'anthropic_beta'],
  };
  const given = Object.fromEntries(Object.entries(fields).map(([key, from]) => [key, valueAt(body, from)]));
  const [choice] = entriesOf(given.tool_choice);
  const definition = {
    ...given,
    system: asBlocks(given.system),
    messages: isArray(given.messages) ? given.messages.map(asMessage) : given.messages,
    tool_choice: choice ? { type: choice[0], ...asObject(choice[1]) } : given.tool_choice,
  };
  return {
    definition: Object.fromEntries(entriesOf(definition).filter(([, value]) => value !== undefined)),
    origin: { path, fields },
  };
}

function asMessage(message: Json): Json {
  return isObject(message) ? { role: message.role, content: asBlocks(message.content) } : message;
}

function asBlocks(content: Json | undefined): Json | undefined {
  return isArray(content) ? content.map(asBlock) : content;
}

/** A block is an object whose one key says what it is. */
function asBlock(block: Json): Json {
  const [[kind, value] = []] = entriesOf(block).filter(([, each]) => each !== null);
  const { toolUseId, name, input, content, status, ttl } = asObject(value) ?? {};
  if (kind === 'text') return { type: 'text', text: value };
  if (kind === 'toolUse') return { type: 'tool_use', id: toolUseId, name, input };
  if (kind === CACHE_POINT) return { type: kind, cache_control: { type: 'ephemeral', ...(ttl != null && { ttl }) } };
  if (kind !== 'toolResult') return UNJUDGED;
  const blocks = isArray(content) ? content.map(asResultBlock) : content;
  return { type: 'tool_result', tool_use_id: toolUseId, content: blocks, is_error: status === 'error' };
}

function asResultBlock(block: Json): Json {
  return asObject(block)?.text == null ? UNJUDGED : asBlock(block);
}
