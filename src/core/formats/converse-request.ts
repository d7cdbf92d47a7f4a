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

/** A request to Bedrock's Converse API as the Messages request that it becomes, so that the same rules judge it. */
export function asMessagesRequest(body: JsonObject, path: Path): ReadRequest['body'] {
  const config = body.toolConfig ? ['toolConfig'] : [];
  const fields = {
    model: ['modelId'],
    max_tokens: ['inferenceConfig', 'maxTokens'],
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
  const [[kind, value] = []] = entriesOf(block);
  const { toolUseId, name, input, content, status } = asObject(value) ?? {};
  if (kind === 'text') return { type: 'text', text: value };
  if (kind === 'toolUse') return { type: 'tool_use', id: toolUseId, name, input };
  if (kind !== 'toolResult') return { type: kind };
  const blocks = isArray(content) ? content.map(asResultBlock) : content;
  return { type: 'tool_result', tool_use_id: toolUseId, content: blocks, is_error: status === 'error' };
}

/** Converse takes kinds in a result that Claude lacks, such as `json`. Only text is looked into. */
function asResultBlock(block: Json): Json {
  return asObject(block)?.text === undefined ? { type: 'document' } : asBlock(block);
}
