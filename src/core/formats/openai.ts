import { asObject, asString, isObject, type JsonObject, type Path } from '../document/json';
import type { RequestSettings } from '../workspace/workspace';
import { adoptTool, leaveOut } from './adopt';
import { exportFor, SHORT_NAMES, type Target } from './emit';
import { toolName } from './losses';
import { readMessages } from './messages';
import { functionForOpenAi } from './openai-function';
import { isFlag, isNumber, isOneOf, isText, type Picker } from './picker';
import { listPath } from './slots';
import type { ListFormat, Located, Note } from './types';

const CHOICES = { auto: 'auto', required: 'any', none: 'none' } as const;
const isChoice = isOneOf(['auto', 'required', 'none']);

/** Chat Completions, and the bare functions that came before it. */
export const openai: ListFormat = {
  id: 'openai',
  label: 'OpenAI Chat Completions',
  hasPlainFunctions: true,
  suits: (value) => listPath(value)?.[0] === 'functions',
  recognises: (tool) => isObject(tool.function) || 'parameters' in tool,
  readTool: readFunction,
  readRequest(body, note) {
    const { system, prompt } = readMessages(body.take('messages'), note);
    const maxTokens = body.takeIf(isNumber, 'max_completion_tokens') ?? body.takeIf(isNumber, 'max_tokens');
    return { settings: { system, maxTokens, ...readToolChoice(body) }, prompt };
  },
  writers: [
    {
      id: 'openai',
      label: 'OpenAI Chat',
      summary: "The tools array for OpenAI's Chat Completions API.",
      fileName: 'openai-tools.json',
      language: 'json',
      write: ({ tools }) => exportFor(CHAT_COMPLETIONS, tools),
    },
  ],
};

export function readFunction(tool: JsonObject, path: Path, note: Note): Located | undefined {
  const type = asString(tool.type) ?? 'function';
  // A misspelt type is told from a hosted tool by the function that it holds.
  if (type !== 'function' && isObject(tool.function)) {
    note(`An entry of the unknown type \`${type}\` is left out. Its type should be \`function\`.`, {
      omitted: ['type'],
    });
    return undefined;
  }
  if (type !== 'function') {
    const name = toolName(asObject(tool[type]) ?? tool);
    return leaveOut(`${type} tool${name === type ? '' : ` \`${name}\``}`, note);
  }
  const inside = isObject(tool.function) ? ['function'] : [];
  return adoptTool(tool, path, { inside, schema: ['parameters'], schemaIsOptional: true }, note);
}

export function readToolChoice(body: Picker): Partial<RequestSettings> {
  const key = body.peek('function_call') === undefined ? 'tool_choice' : 'function_call';
  const choice = body.takeIf(isChoice, key);
  const forcedTool = body.takeIf(isText, key, 'function', 'name') ?? body.takeIf(isText, key, 'name');
  if (forcedTool !== undefined) body.take(key, 'type');
  const parallel = body.takeIf(isFlag, 'parallel_tool_calls');
  return {
    toolChoice: forcedTool === undefined ? choice && CHOICES[choice] : 'tool',
    forcedTool,
    disableParallel: parallel === undefined ? undefined : !parallel,
  };
}

const CHAT_COMPLETIONS: Target = {
  name: 'OpenAI',
  carries: (field) => field === 'strict',
  names: SHORT_NAMES,
  mostTools: 128,
  refusesEmptyList: true,
  entries: (tool, note) => [{ type: 'function', function: functionForOpenAi(tool, note) }],
};
