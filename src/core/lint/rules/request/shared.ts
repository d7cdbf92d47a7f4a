import { isToolSearch } from '../../../budget/deferral';
import { forcesCall } from '../../../claude/request-options';
import { asObject, type JsonObject } from '../../../document/json';
import { insert } from '../../../document/operations';
import { suggestion } from '../../fixes';
import type { Fix, ToolContext } from '../../rule';
import { enabledMembers } from '../tool/shared';

export function isDeferred(context: ToolContext): boolean {
  if (!context.builtin?.reserves) return context.tool.defer_loading === true;
  const members = enabledMembers(context);
  return members.length > 0 && members.every((member) => member.defer_loading === true);
}

export function hasToolSearch(tools: readonly ToolContext[]): boolean {
  return tools.some(({ tool }) => isToolSearch(tool));
}

export function addTool(label: string, tool: JsonObject, tools: readonly ToolContext[]): Fix {
  return suggestion(label, insert(['tools', tools.length], tool));
}

export function isForced(body: JsonObject): boolean {
  return forcesCall(asObject(body.tool_choice)?.type);
}
