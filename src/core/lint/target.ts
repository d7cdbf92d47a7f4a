import type { HostId } from '../claude/hosts';
import { asString, fromPointer, type Json, type JsonObject, type Path } from '../document/json';
import type { SyntaxFault } from '../document/parse';
import { memoize } from '../memoize';
import type { Level, RuleLevels } from '../workspace/levels';
import { requestBody } from '../workspace/request';
import type { UnreadPart } from '../workspace/tool-origin';
import { documentOf, labelOf } from '../workspace/tools';
import type { RequestSettings, ToolEntry, Workspace } from '../workspace/workspace';
import type { Together } from './rule';

/** What tools are checked for. */
export interface Target {
  /** Empty when the request names none. */
  readonly model: string;
  /** Absent leaves it to what the model's id or the request shows, or else the Claude API. */
  readonly host?: HostId;
  /** The rest of the request that they go in. Without it, only the tools are judged. */
  readonly request?: JsonObject;
  /** The parts of `request` that its reader could not work out. */
  readonly unread?: readonly Unread[];
  readonly isBatched?: boolean;
  /** Leaves out the rules that hold only for a whole request. */
  readonly together?: Together;
  /** Toolwright sends or writes this request, and so adds the beta headers that its tools need. */
  readonly addsBetas?: boolean;
  /** Absent asks for the API's own verdict, which a tool's levels do not change either. */
  readonly levels?: RuleLevels;
  readonly tokenCeiling?: number;
  /** Skips the rules that cannot give an error. */
  readonly errorsOnly?: boolean;
}

/** A part that a reader could not work out. */
export interface Unread {
  /** What is in doubt: everything, if it is empty. Absent when what was left out has no bearing on the rest. */
  readonly path?: Path;
  readonly reason: string;
}

/** A tool to check. Its problems are cached on this object. */
export interface Subject {
  readonly id: string;
  readonly definition: Json;
  /** Only an MCP tool has them: its fields that Claude's shape lacks. */
  readonly extras?: JsonObject;
  /** Why its text is not JSON. The definition then holds only a name. */
  readonly fault?: SyntaxFault;
  /** A tool that is off is checked by itself, and is no part of the request. */
  readonly isOff?: boolean;
  readonly levels?: RuleLevels;
  readonly unread?: readonly Unread[];
}

/** The level that the user has set for a rule. A tool's own comes first. */
export function levelSetFor(ruleId: string, { levels }: Target, tool?: Subject): Level | undefined {
  return levels && (tool?.levels?.[ruleId] ?? levels[ruleId]);
}

export function unreadOf({ pointer, reason }: UnreadPart): Unread {
  return { path: pointer === undefined ? undefined : fromPointer(pointer), reason };
}

export const subjectOf: (tool: ToolEntry) => Subject = memoize((tool: ToolEntry) => {
  // While the text is broken its name still counts, or forcing the tool would look like a second fault.
  const { fault, value = { name: labelOf(tool) } } = documentOf(tool);
  const { id, extras, enabled, levels } = tool;
  const unread = tool.unread?.map(unreadOf);
  return { id, definition: value, extras, unread, fault, isOff: !enabled, levels };
});

/** The errors of this very body, as Toolwright is about to send it. */
export function sendingTarget(request: JsonObject): Target {
  return { model: asString(request.model) ?? '', request, addsBetas: true, errorsOnly: true };
}

/** For tools that have no id. Each goes by its index. */
export function numbered(definitions: readonly Json[]): Subject[] {
  return definitions.map((definition, index) => ({ id: String(index), definition }));
}

/** The request that Toolwright makes of these settings, before it has messages. */
export function targetOf(settings: RequestSettings, hasTools = true): Target {
  const { model, host } = settings;
  const { messages: _, ...request } = requestBody(settings, hasTools ? [{}] : [], []);
  return { model, host, request, addsBetas: true };
}

export function workspaceTarget({ settings, tools, levels, tokenCeiling }: Workspace): Target {
  const hasTools = tools.some((tool) => tool.enabled);
  return { ...targetOf(settings, hasTools), levels, tokenCeiling };
}
