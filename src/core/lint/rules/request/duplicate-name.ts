import { nameInClaudeCode } from '../../../claude/hosts';
import { SOURCES } from '../../../claude/sources';
import { set } from '../../../document/operations';
import { memoize } from '../../../memoize';
import { quote } from '../../../schema/describe';
import { suggestion } from '../../fixes';
import type { Remark, RequestRemark, RequestRule, ToolContext } from '../../rule';
import { requestWith, toolWith } from '../examples';

const ONLY_IF_BOTH_ARE_SENT = {
  severity: 'warning',
  message: 'This file declares another tool of this name. A request with both is refused.',
} as const;

export const duplicateName: RequestRule = {
  id: 'duplicate-name',
  scope: 'request',
  alsoFor: ['list', 'file'],
  severity: 'error',
  title: 'Two tools have the same name',
  reason:
    'Names are unique across your tools and Anthropic-defined ones. A toolset can be declared once, and reserves the name computer or browser. Whether names that differ only in case clash is unpublished.',
  source: SOURCES.toolReference,
  examples: {
    bad: requestWith({}, [toolWith(), toolWith()]),
    good: requestWith({}, [toolWith(), toolWith({ name: 'book_pickup' })]),
  },
  check({ tools, model, together }) {
    const asSent = model.host.id === 'claude-code' ? nameInClaudeCode : (name: string): string => name;
    const nameOf = ({ name, builtin }: ToolContext): string => builtin?.reserves ?? name;
    const holders = new Map<string, number[]>();
    for (const [index, context] of tools.entries()) {
      const key = asSent(foldedName(context));
      const others = holders.get(key);
      if (others) others.push(index);
      else if (key) holders.set(key, [index]);
    }

    const remarks: RequestRemark[] = [];
    for (const indexes of holders.values()) {
      if (indexes.length < 2) continue;
      // An Anthropic-defined tool cannot be renamed, so it keeps the name wherever it stands.
      const ranked = indexes.toSorted((a, b) => Number(tools[a]?.isCustom) - Number(tools[b]?.isCustom));
      const seen = new Set<string>();
      for (const [rank, tool] of ranked.entries()) {
        const context = tools[tool] as ToolContext;
        const name = nameOf(context);
        if (rank > 0) remarks.push({ ...clash(context, seen.has(name), `${name}_${rank + 1}`), tool });
        seen.add(name);
      }
    }
    // One file may declare a name twice, for two servers or under a condition.
    return together === 'file' ? remarks.map((remark) => ({ ...remark, ...ONLY_IF_BOTH_ARE_SENT })) : remarks;
  },
};

const foldedName = memoize(({ name, builtin }: ToolContext): string => (builtin?.reserves ?? name).toLowerCase());

function clash({ name, builtin, isCustom }: ToolContext, isExact: boolean, freeName: string): Remark {
  if (builtin?.reserves) return { path: ['type'], message: `The ${builtin.reserves} tool is declared already.` };
  const path = ['name'];
  const fixes = isCustom ? [suggestion(`Rename to ${freeName}`, set(path, freeName))] : [];
  return isExact
    ? { path, message: `Another tool has the name ${quote(name)}, and names must be unique.`, fixes }
    : {
        path,
        message: 'Another tool has this name but for its capitals, or for characters that the host replaces.',
        severity: 'warning',
        fixes,
      };
}
