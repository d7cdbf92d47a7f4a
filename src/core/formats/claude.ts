import { builtinOf } from '../claude/builtins';
import { hostByVersion } from '../claude/hosts';
import { spellingOf } from '../claude/model-ids';
import { EFFORTS } from '../claude/models';
import { THINKING_MODES } from '../claude/request-options';
import { TOOL_FIELDS } from '../claude/tool-fields';
import { asObject, asString, equalJson, type Json, valueAt } from '../document/json';
import { instructed, requestBody, STAND_IN_PROMPT } from '../workspace/request';
import { TOOL_CHOICES } from '../workspace/workspace';
import { exportJson } from './emit';
import { readMessages, textOf } from './messages';
import { outputFormatWriter } from './output-format';
import { isFlag, isNumber, isOneOf, isText } from './picker';
import { GROUP_KEYS, listPath } from './slots';
import type { ListFormat, Writer } from './types';

const claudeWriter: Writer = {
  id: 'claude',
  label: 'Claude tools',
  summary: 'The tools array, ready for the Messages API.',
  fileName: 'tools.json',
  language: 'json',
  write: ({ tools, single }) => exportJson((single && tools[0]) || tools),
};

const requestWriter: Writer = {
  id: 'request',
  label: 'Claude request',
  summary: 'A whole request body, with the model, the settings and the prompt.',
  fileName: 'request.json',
  language: 'json',
  write({ tools, settings, prompt }) {
    const hasPrompt = prompt.trim() !== '';
    const content = instructed(hasPrompt ? prompt : STAND_IN_PROMPT, settings);
    const body = requestBody(settings, tools, [{ role: 'user', content }]);
    return exportJson(body, hasPrompt ? [] : [{ message: 'There is no prompt, so the user message is a stand-in.' }]);
  },
};

/** Repairs nothing: a bad tool arrives as it is, and preflight says what is wrong with it. */
export const claude: ListFormat = {
  id: 'claude',
  label: 'Claude',
  isVerbatim: true,
  claims: (body, tools) =>
    (isClaude(asString(body.model) ?? '') || 'anthropic_version' in body) &&
    !('functions' in body) &&
    !tools.some(isWrapped),
  suits: (value, tools) => listPath(value)?.[0] === 'tools' || equalJson(value, []) || tools.some(hasMostlyToolFields),
  recognises: (tool) => 'input_schema' in tool || !!builtinOf(tool) || /_\d{8}$/.test(asString(tool.type) ?? ''),
  readTool: (definition, path) => ({ definition, origin: { path } }),
  sent: (definition, path) => ({ body: { definition, origin: { path } }, isBatched: path.at(-1) === 'params' }),
  readRequest(body, note) {
    const { system, prompt } = readMessages(body.take('messages'), note);
    const settings = {
      model: body.takeIf(isText, 'model'),
      host: hostByVersion(body.take('anthropic_version')),
      maxTokens: body.takeIf(isNumber, 'max_tokens'),
      system: textOf(body.take('system'), note) ?? system,
      toolChoice: body.takeIf(isOneOf(TOOL_CHOICES), 'tool_choice', 'type'),
      forcedTool: body.takeIf(isText, 'tool_choice', 'name'),
      disableParallel: body.takeIf(isFlag, 'tool_choice', 'disable_parallel_tool_use'),
      thinking: body.takeIf(isOneOf(THINKING_MODES), 'thinking', 'type'),
      thinkingBudget: body.takeIf(isNumber, 'thinking', 'budget_tokens'),
      effort: body.takeIf(isOneOf(EFFORTS), 'output_config', 'effort'),
    };
    return { settings, prompt };
  },
  writers: [claudeWriter, requestWriter, outputFormatWriter],
};

/**
 * In a request to Claude, a tool with `parameters` or `inputSchema` is a mistake to point out. Only a wrapped one shows
 * that the request is for a gateway which speaks another format.
 */
function isWrapped(tool: Json): boolean {
  const { type } = asObject(tool) ?? {};
  return type === 'function' || type === 'namespace' || ['toolSpec', ...GROUP_KEYS].some((key) => valueAt(tool, [key]));
}

/** A gateway's way to name a model, as in `anthropic/claude-…`, comes with the gateway's own format. */
function isClaude(model: string): boolean {
  const { host, isExact } = spellingOf(model);
  return model.startsWith('claude-') || (host !== undefined && isExact);
}

function hasMostlyToolFields(tool: Json): boolean {
  const keys = Object.keys(asObject(tool) ?? {});
  const known = keys.filter((key) => Object.hasOwn(TOOL_FIELDS, key));
  return known.includes('name') && known.length * 2 > keys.length;
}
