import { defaultsToCodeCaller } from '../../../claude/builtin-support';
import { TOOL_CHOICE_SHAPES } from '../../../claude/request-fields';
import { SOURCES } from '../../../claude/sources';
import { closest } from '../../../closest';
import { asString, isArray, isObject, valueAt } from '../../../document/json';
import { remove, set } from '../../../document/operations';
import { quote } from '../../../schema/describe';
import { checkShape } from '../../fixed-shapes';
import { safeFix, suggestion } from '../../fixes';
import type { Remark, RequestRule, ToolContext } from '../../rule';
import { requestWith } from '../examples';
import { isForced } from './shared';

const path = ['tool_choice'];
const KINDS = Object.keys(TOOL_CHOICE_SHAPES);
const useAuto = suggestion('Use auto', set(path, { type: 'auto' }));

export const toolChoice: RequestRule = {
  id: 'tool-choice',
  scope: 'request',
  severity: 'error',
  title: 'tool_choice does not fit the request',
  reason:
    'tool_choice is an object of the type auto, any, tool or none. disable_parallel_tool_use fits the first three only, whatever older advice says. A forced tool must be declared, allow direct calls, and not be a toolset. The newer web tools allow direct calls only if they say so.',
  source: SOURCES.defineTools,
  examples: {
    bad: requestWith({ tool_choice: { type: 'none', disable_parallel_tool_use: true } }),
    good: requestWith({ tool_choice: { type: 'auto', disable_parallel_tool_use: true } }),
  },
  check({ body, tools }) {
    const choice = body.tool_choice;
    if (choice === undefined || choice === null) return [];
    if (!isObject(choice)) {
      const type = choice === 'required' ? 'any' : KINDS.find((kind) => kind === choice);
      const fixes = type && type !== 'tool' ? [safeFix(`Use {"type": "${type}"}`, set(path, { type }))] : [useAuto];
      return [{ path, message: 'tool_choice must be an object, such as {"type": "auto"}.', fixes }];
    }
    const shape = valueAt(TOOL_CHOICE_SHAPES, [asString(choice.type) ?? '']);
    const faults = checkShape(choice, shape ?? { properties: { type: { enum: KINDS } }, required: ['type'] }, path);
    if (faults.length > 0) return faults;

    if (tools.length === 0) {
      const fixes = [suggestion('Remove it', remove(path))];
      return isForced(body)
        ? [{ path, message: 'A call cannot be forced in a request that has no tools.', fixes }]
        : [{ path, message: 'The API may refuse a tool_choice that comes without tools.', severity: 'warning', fixes }];
    }
    return choice.type === 'tool' ? checkForcedTool(asString(choice.name) ?? '', tools) : [];
  },
};

function checkForcedTool(name: string, tools: readonly ToolContext[]): Remark[] {
  const namePath = [...path, 'name'];
  const refusal = (message: string, fixes = [useAuto]): Remark[] => [{ path: namePath, message, fixes }];
  const forced = tools.find((tool) => name !== '' && tool.name === name);
  if (forced) {
    const callers = forced.tool.allowed_callers;
    const isDirect = isArray(callers)
      ? callers.includes('direct')
      : !defaultsToCodeCaller(asString(forced.tool.type) ?? '');
    return isDirect ? [] : refusal(`${name} cannot be forced unless its allowed_callers has "direct".`);
  }
  if (name === '') return refusal('tool_choice is "tool", but no tool is chosen.');
  if (tools.some(({ builtin }) => builtin?.reserves === name)) return refusal('A toolset cannot be forced by name.');

  const message = `tool_choice names ${quote(name)}, which is not among the request's tools.`;
  // An MCP server's tools are not in the request.
  if (tools.some(({ tool }) => tool.type === 'mcp_toolset')) return [{ path: namePath, message, severity: 'warning' }];
  const meant = closest(
    name,
    tools.map((tool) => tool.name),
  );
  return refusal(message, meant ? [suggestion(`Use ${meant}`, set(namePath, meant)), useAuto] : [useAuto]);
}
