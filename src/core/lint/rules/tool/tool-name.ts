import type { Host } from '../../../claude/hosts';
import { API_LIMITS, TOOL_NAME } from '../../../claude/limits';
import { legalToolName } from '../../../claude/names';
import { SOURCES } from '../../../claude/sources';
import type { Json } from '../../../document/json';
import { set } from '../../../document/operations';
import { quote } from '../../../schema/describe';
import { suggestion } from '../../fixes';
import type { ToolRule } from '../../rule';
import { toolWith } from '../examples';

const path = ['name'];

export const toolName: ToolRule = {
  id: 'tool-name',
  scope: 'tool',
  severity: 'error',
  title: 'The name is not allowed',
  reason: `A name has 1 to ${API_LIMITS.nameLength} ASCII letters, digits, underscores and hyphens. The often quoted limit of 64 is out of date: it now applies to parameter names, and on Bedrock Converse. An Anthropic-defined tool has a fixed name, and a toolset has none.`,
  source: SOURCES.defineTools,
  examples: { bad: toolWith({ name: 'parcels.track' }), good: toolWith({ name: 'parcels_track' }) },
  check({ tool, name, isCustom, builtin }, { host }) {
    if (builtin?.name && name !== builtin.name) {
      const fixes = [suggestion(`Name it ${builtin.name}`, set(path, builtin.name, ['type']))];
      return [{ path: 'name' in tool ? path : [], message: `This tool must be named ${builtin.name}.`, fixes }];
    }
    // Claude Code rewrites a name itself.
    const isTaken = host.id === 'claude-code' ? name !== '' : TOOL_NAME.test(name) && name.length <= host.nameLength;
    if (!isCustom || isTaken) return [];
    if (tool.name === undefined) return [{ path: [], message: 'The tool needs a name.' }];

    const legal = name && legalToolName(name).slice(0, host.nameLength);
    const fixes = legal ? [suggestion(`Rename to ${legal}`, set(path, legal))] : [];
    return [{ path, message: complaint(tool.name, host), fixes }];
  },
};

function complaint(name: Json, { id, label, nameLength }: Host): string {
  if (typeof name !== 'string') return `The name must be text, not ${quote(name)}.`;
  if (name === '') return 'The tool needs a name.';
  const illegal = /[^a-zA-Z0-9_-]/u.exec(name)?.[0];
  return illegal
    ? `A name cannot contain ${illegal === ' ' ? 'spaces' : quote(illegal)}. Use letters, digits, _ and -.`
    : `The name has ${name.length} characters, and ${id === 'api' ? 'the API' : label} takes ${nameLength}.`;
}
