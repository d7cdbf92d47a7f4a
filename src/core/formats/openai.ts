import {
  asArray,
  asObject,
  asString,
  entriesOf,
  isObject,
  type Json,
  type JsonObject,
  type Path,
} from '../document/json';
import { schemaNodes, typesOf } from '../schema/walk';
import type { RequestSettings } from '../workspace/workspace';
import { adoptTool, leaveOut } from './adopt';
import { exportFor, type Target } from './emit';
import { toolName } from './losses';
import { readMessages } from './messages';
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

/** OpenAI refuses a strict tool that has an optional parameter, which Claude allows. */
export function strictForOpenAi({ strict, input_schema }: JsonObject, note: Note): Json | undefined {
  if (strict !== true || schemaNodes(input_schema).every(({ schema }) => isStrictForOpenAi(schema))) return strict;
  note('`strict` is dropped: OpenAI takes it only when every object is closed and every parameter is required.');
  return undefined;
}

function isStrictForOpenAi(schema: JsonObject): boolean {
  if (!typesOf(schema).includes('object')) return true;
  const required = new Set(asArray(schema.required));
  return schema.additionalProperties === false && entriesOf(schema.properties).every(([key]) => required.has(key));
}

const CHAT_COMPLETIONS: Target = {
  name: 'OpenAI',
  carries: ['strict'],
  hasShortNames: true,
  entries(tool, note) {
    const { name, description, input_schema: parameters } = tool;
    return [{ type: 'function', function: { name, description, parameters, strict: strictForOpenAi(tool, note) } }];
  },
};
