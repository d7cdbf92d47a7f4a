import type { EvalCase } from './cases';
import { labelOf } from './tools';
import { type Deleted, sameIds, type ToolEntry, type Workspace } from './workspace';

/** How long a deleted workspace, tool or case can be restored. */
export const DAYS_KEPT_AFTER_DELETION = 30;

export function hasExpired(deletedAt: number): boolean {
  return Date.now() - deletedAt > DAYS_KEPT_AFTER_DELETION * 24 * 60 * 60 * 1000;
}

/** Keeps the tools and cases that a change took away, whichever change it was, and lets go of those that are back. */
export function keepingDeleted(before: Workspace, after: Workspace): Workspace {
  if (sameIds(before.tools, after.tools) && sameIds(before.cases, after.cases)) return after;
  const present = new Set([...after.tools, ...after.cases].map(({ id }) => id));
  const deletedAt = Date.now();
  const deleted = [
    ...after.deleted,
    ...before.tools.map((tool, index) => ({ id: tool.id, deletedAt, index, tool })),
    ...before.cases.map((evalCase, index) => ({ id: evalCase.id, deletedAt, index, evalCase })),
  ];
  return { ...after, deleted: deleted.filter(({ id }) => !present.has(id)) };
}

/** Puts them back where they were. A tool whose name is in use comes back switched off. */
export function withRestored(workspace: Workspace, ids: ReadonlySet<string>): Workspace {
  const chosen = workspace.deleted.filter(({ id }) => ids.has(id));
  if (chosen.length === 0) return workspace;
  const tools: ToolEntry[] = [...workspace.tools];
  const cases: EvalCase[] = [...workspace.cases];
  const inUse = new Set(tools.filter(({ enabled }) => enabled).map(labelOf));
  for (const { tool, evalCase, index } of chosen.toSorted(latestFirst)) {
    if (evalCase) cases.splice(index, 0, evalCase);
    if (!tool) continue;
    tools.splice(index, 0, inUse.has(labelOf(tool)) ? { ...tool, enabled: false } : tool);
    if (tool.enabled) inUse.add(labelOf(tool));
  }
  return { ...withErased(workspace, ids), tools, cases };
}

export function withErased(workspace: Workspace, ids: ReadonlySet<string>): Workspace {
  const deleted = workspace.deleted.filter(({ id }) => !ids.has(id));
  return deleted.length === workspace.deleted.length ? workspace : { ...workspace, deleted };
}

export function latestFirst(a: Deleted, b: Deleted): number {
  return b.deletedAt - a.deletedAt || a.index - b.index;
}
