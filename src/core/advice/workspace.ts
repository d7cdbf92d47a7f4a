import { cacheAllTools, deferTools } from '../budget/edits';
import { applyTogether } from '../lint/fix-all';
import type { Report } from '../lint/report';
import { subjectOf, workspaceTarget } from '../lint/target';
import { documentOf, enabledTools, labelOf, withDocument } from '../workspace/tools';
import type { ToolEntry, Workspace } from '../workspace/workspace';
import type { Action, Item, Survey } from './action';

export function surveyOf(workspace: Workspace, report: Report): Survey {
  const tools = enabledTools(workspace).map((tool) => ({
    ...subjectOf(tool),
    name: labelOf(tool),
    problems: report.byTool.get(tool.id) ?? [],
    mocks: tool.mocks,
    isFromCode: tool.origin?.kind === 'source' || tool.origin?.kind === 'server',
  }));
  return { tools, request: report.request, target: workspaceTarget(workspace) };
}

/** One tool with its item's fixes. */
export function withItem(tool: ToolEntry, { fixes = [] }: Item): ToolEntry {
  const document = documentOf(tool);
  return document.fault ? tool : withDocument(tool, applyTogether(document, fixes).document);
}

/** The tools once an action is taken for these items. `edit` may answer from a cache. */
export function withAction(
  tools: readonly ToolEntry[],
  { kind, items }: Pick<Action, 'kind' | 'items'>,
  edit: typeof withItem = withItem,
): readonly ToolEntry[] {
  const byId = new Map(items.map((item) => [item.toolId, item]));
  if (kind === 'cache') return cacheAllTools(tools);
  if (kind === 'defer') return deferTools(tools, new Set(byId.keys()));
  return tools.map((tool) => {
    const item = byId.get(tool.id);
    if (!item) return tool;
    return kind === 'switch-off' ? { ...tool, enabled: false } : edit(tool, item);
  });
}
