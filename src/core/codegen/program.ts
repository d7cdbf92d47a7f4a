import { betasFor } from '../claude/betas';
import { builtinOf } from '../claude/builtins';
import { forcesCall } from '../claude/request-options';
import { isCustomTool, TOOL_FIELDS } from '../claude/tool-fields';
import { asArray, asObject, entriesOf, type JsonObject } from '../document/json';
import { lossesOf } from '../formats/losses';
import type { ExportInput, Loss } from '../formats/types';
import { instructed, requestBody, STAND_IN_PROMPT } from '../workspace/request';

/** Above this the SDKs refuse to send a request that is not streamed. */
const MAX_UNSTREAMED_TOKENS = 21_333;

export const MAX_TURNS = 10;
/** What a generated function returns until it is written. */
export const PLACEHOLDER_RESULT = 'This tool is not implemented yet.';
export const WHY_NO_THREAD = 'Keep the conversation here, and not in a thread on the server.';
export const WHY_AUTO = 'Left as it was, tool_choice would force a call on every turn.';

/** What every kind of generated program needs to know about its request. */
export interface Program {
  readonly body: JsonObject;
  /** The body without its tools, `tool_choice` and messages. */
  readonly settings: JsonObject;
  readonly prompt: string;
  readonly toolChoice?: JsonObject;
  /** When the first turn forces a call, the choice for the turns after it. */
  readonly laterChoice?: JsonObject;
  readonly betas: readonly string[];
  readonly mustStream: boolean;
  /** A turn that ran code resumes in its container. Web search and fetch run code too, without being asked to. */
  readonly keepsContainer: boolean;
  /** The result of a toolset's call has to name the toolset. */
  readonly hasToolset: boolean;
  readonly losses: readonly Loss[];
}

export function programOf({ tools, settings, prompt: given }: ExportInput): Program {
  const prompt = instructed(given.trim() ? given : STAND_IN_PROMPT, settings);
  const body = requestBody(settings, tools, [{ role: 'user', content: prompt }]);
  const { tools: _tools, messages: _messages, tool_choice, ...rest } = body;
  const toolChoice = asObject(tool_choice);
  return {
    body,
    settings: rest,
    prompt,
    toolChoice,
    laterChoice: forcesCall(toolChoice?.type)
      ? { type: 'auto', disable_parallel_tool_use: toolChoice?.disable_parallel_tool_use }
      : undefined,
    betas: betasFor(body),
    mustStream: settings.maxTokens > MAX_UNSTREAMED_TOKENS,
    keepsContainer: tools.some(mayRunCode),
    hasToolset: tools.some((tool) => builtinOf(tool)?.reserves),
    losses: tools
      .filter((tool) => tool.type === 'mcp_toolset')
      .flatMap((tool) => lossesOf(tool, ['The request also needs the server’s address, in mcp_servers.'])),
  };
}

function mayRunCode(tool: JsonObject): boolean {
  return builtinOf(tool)?.side === 'server' || asArray(tool.allowed_callers).some((caller) => caller !== 'direct');
}

/** Anthropic-defined tools that the user's side must run, for which no function can be written from a schema. */
export function unhandledTools(tools: readonly JsonObject[]): Loss[] {
  return tools
    .filter((tool) => !isCustomTool(tool) && builtinOf(tool)?.side !== 'server')
    .flatMap((tool) => lossesOf(tool, ['It runs on your side, and gets an error result until you add code for it.']));
}

/** The fields of a custom tool that the SDKs' helpers take as options, and a word on any that they do not. */
export function helperOptions(tool: JsonObject): { options: JsonObject; leftOut: string[] } {
  const fields = entriesOf(tool).filter(([field]) => !['type', 'name', 'input_schema'].includes(field));
  const known = fields.filter(([field]) => Object.hasOwn(TOOL_FIELDS, field));
  const leftOut = known.length < fields.length ? ['Fields that the API does not know are left out.'] : [];
  return { options: Object.fromEntries(known), leftOut };
}
