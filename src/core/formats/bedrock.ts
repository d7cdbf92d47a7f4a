import type { HostId } from '../claude/hosts';
import { asObject, isObject } from '../document/json';
import type { RequestSettings } from '../workspace/workspace';
import { adoptTool, leaveOut } from './adopt';
import { asMessagesRequest } from './converse-request';
import { exportFor, SHORT_NAMES, type Target } from './emit';
import { readMessages, textOf } from './messages';
import { isNumber, isText, type Picker } from './picker';
import { listPath } from './slots';
import type { ListFormat } from './types';

const HOST: HostId = 'bedrock-converse';

export const bedrock: ListFormat = {
  id: 'bedrock',
  label: 'Bedrock Converse',
  suits: (value) => listPath(value)?.[0] === 'toolConfig',
  recognises: (tool) => 'toolSpec' in tool || 'systemTool' in tool || isObject(asObject(tool.inputSchema)?.json),
  // Bedrock marks a cache breakpoint with an entry of its own, after the tool.
  amends: ({ cachePoint: point }) =>
    isObject(point)
      ? { cache_control: { type: 'ephemeral', ...(point.ttl != null && { ttl: point.ttl }) } }
      : undefined,
  readTool(tool, path, note) {
    const other = ['systemTool', 'cachePoint'].find((key) => key in tool);
    if (other) return leaveOut(`\`${other}\``, note);
    return adoptTool(
      tool,
      path,
      { inside: 'toolSpec' in tool ? ['toolSpec'] : [], schema: ['inputSchema', 'json'] },
      note,
    );
  },
  sent: (body, path) => ({ body: asMessagesRequest(body, path), host: HOST }),
  readRequest(body, note) {
    const settings = {
      model: body.takeIf(isText, 'modelId'),
      host: HOST,
      system: textOf(body.take('system'), note),
      maxTokens: body.takeIf(isNumber, 'inferenceConfig', 'maxTokens'),
      ...readToolChoice(body),
    };
    return { settings, prompt: readMessages(body.take('messages'), note).prompt };
  },
  writers: [
    {
      id: 'bedrock',
      label: 'Bedrock',
      summary: "The toolConfig for Amazon Bedrock's Converse API.",
      fileName: 'bedrock-tool-config.json',
      language: 'json',
      write: ({ tools }) => exportFor(BEDROCK, tools),
    },
  ],
};

function readToolChoice(body: Picker): Partial<RequestSettings> {
  const path = body.peek('toolConfig') ? ['toolConfig', 'toolChoice'] : ['toolChoice'];
  const toolChoice = (['auto', 'any', 'tool'] as const).find((choice) => body.peek(...path, choice));
  if (!toolChoice) return {};
  const forcedTool = body.takeIf(isText, ...path, 'tool', 'name');
  body.take(...path, toolChoice);
  return { toolChoice, forcedTool };
}

const BEDROCK: Target = {
  name: 'Bedrock',
  carries: (field) => field === 'strict' || field === 'cache_control',
  names: SHORT_NAMES,
  refusesEmptyList: true,
  entries({ name, description, input_schema, strict, cache_control }, note) {
    if (description === '') note('An empty description is left out, since Bedrock refuses one.');
    const toolSpec = { name, description: description || undefined, inputSchema: { json: input_schema }, strict };
    if (!isObject(cache_control)) return [{ toolSpec }];
    return [{ toolSpec }, { cachePoint: { type: 'default', ttl: cache_control.ttl } }];
  },
  wrap: (tools) => ({ tools }),
};
