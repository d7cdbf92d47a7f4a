import { TOOL_SEARCH_TYPE } from '../budget/deferral';
import { starterFor } from '../claude/builtins';
import type { Caller } from '../claude/tool-fields';
import { asObject, asString, isArray, type Json } from '../document/json';
import { withFields } from './adopt';
import { exportFor, SHORT_NAMES, type Target } from './emit';
import { readMessages } from './messages';
import { readFunction, readToolChoice } from './openai';
import { functionForOpenAi } from './openai-function';
import { isNumber, isText } from './picker';
import type { ListFormat, Note } from './types';

const OPENAI_TYPES =
  /^(function|namespace|mcp|tool_search|file_search|web_search(_preview.*)?|code_interpreter|computer(_use_preview)?|image_generation|(local_)?shell|apply_patch|programmatic_tool_calling)$/;
const CODE_CALLER: Caller = 'code_execution_20260521';

export const openaiResponses: ListFormat = {
  id: 'openai-responses',
  label: 'OpenAI Responses',
  hasPlainFunctions: true,
  recognises: (tool) => !('function' in tool) && OPENAI_TYPES.test(asString(tool.type) ?? ''),
  ungroup({ type, tools }, note) {
    if (type !== 'namespace' || !isArray(tools)) return undefined;
    note("A namespace's functions are taken without its own name and description.");
    return { key: 'tools', entries: tools };
  },
  readTool(tool, path, note) {
    if (tool.type === 'tool_search' && tool.execution !== 'client') {
      note("OpenAI's `tool_search` becomes Claude's, without which deferred tools cannot be found.");
      return { definition: starterFor(TOOL_SEARCH_TYPE), origin: { path, fields: {} } };
    }
    const adopted = readFunction(tool, path, note);
    if (!adopted) return undefined;
    const { strict, allowed_callers } = asObject(adopted.definition) ?? {};
    // This API is strict unless told otherwise, so `false` is spelled out there and is the default here.
    return withFields(adopted, {
      strict: strict === false ? undefined : strict,
      allowed_callers: replaceCallers(allowed_callers, /^programmatic$/, CODE_CALLER, note),
    });
  },
  readRequest(body, note) {
    const { system, prompt } = readMessages(body.take('input'), note);
    const settings = {
      system: [body.takeIf(isText, 'instructions'), system].filter(Boolean).join('\n\n') || undefined,
      maxTokens: body.takeIf(isNumber, 'max_output_tokens'),
      ...readToolChoice(body),
    };
    return { settings, prompt };
  },
  writers: [
    {
      id: 'openai-responses',
      label: 'OpenAI Responses',
      summary: "The tools array for OpenAI's Responses API.",
      fileName: 'openai-responses-tools.json',
      language: 'json',
      write: ({ tools }) => exportFor(RESPONSES, tools),
    },
  ],
};

function replaceCallers(callers: Json | undefined, from: RegExp, to: string, note: Note): Json | undefined {
  if (!isArray(callers)) return callers;
  const replaced = callers.map((caller) => {
    if (typeof caller !== 'string' || !from.test(caller)) return caller;
    note(
      `In \`allowed_callers\`, \`${caller}\` becomes \`${to}\`, which needs the tool that runs code in the same request.`,
    );
    return to;
  });
  return [...new Set(replaced)];
}

const RESPONSES: Target = {
  name: 'OpenAI',
  carries: (field) => ['strict', 'defer_loading', 'allowed_callers'].includes(field),
  names: SHORT_NAMES,
  entries(tool, note) {
    const written = functionForOpenAi(tool, note);
    const allowed_callers = replaceCallers(tool.allowed_callers, /^code_execution_/, 'programmatic', note);
    const { defer_loading } = tool;
    return [{ type: 'function', ...written, strict: written.strict ?? false, defer_loading, allowed_callers }];
  },
  wrap(entries, note) {
    if (!entries.some((entry) => asObject(entry)?.defer_loading === true)) return entries;
    note("OpenAI's own `tool_search` is added, since it refuses deferred tools without it.");
    return [...entries, { type: 'tool_search' }];
  },
};
