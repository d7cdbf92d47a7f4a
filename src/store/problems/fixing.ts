import { applyOperations } from '../../core/document/edit';
import { equalJson } from '../../core/document/json';
import { type ParsedDocument, parseDocument } from '../../core/document/parse';
import { printJson } from '../../core/document/print';
import { claude } from '../../core/formats/claude';
import { readList } from '../../core/formats/read-list';
import { groupBy } from '../../core/group-by';
import { applyTogether, fixAll, safeFixOf } from '../../core/lint/fix-all';
import type { Problem } from '../../core/lint/report';
import type { Fix } from '../../core/lint/rule';
import { subjectOf, workspaceTarget } from '../../core/lint/target';
import { memoize } from '../../core/memoize';
import { withModel } from '../../core/run/settings';
import { allAtOnce } from '../../core/steps';
import { plural } from '../../core/words';
import { type Level, type RuleLevels, withLevel } from '../../core/workspace/levels';
import { settingsBody } from '../../core/workspace/request';
import { documentOf, enabledTools, withDocument, withOperations } from '../../core/workspace/tools';
import { newTool, type RequestSettings, type ToolEntry } from '../../core/workspace/workspace';
import type { App } from '../app';
import { mapWithProgress } from '../long-work';

/** Applies one of a problem's fixes, whether it is to a tool, to the list of tools or to the settings. */
export function applyProblemFix({ store, actions }: App, shown: Problem, { label }: Fix): void {
  const { toolId } = shown;
  const { report } = store.getState();
  // The list trails the text, so a row can outlast its problem, and its fix would then land on something else.
  const fix = (toolId ? report?.byTool.get(toolId) : report?.request)
    ?.find(({ message, path }) => message === shown.message && equalJson(path, shown.path))
    ?.fixes.find((offered) => offered.label === label);
  if (!fix) return;
  if (toolId) {
    actions.applyFix(toolId, fix);
  } else if (fix.operations[0]?.path[0] === 'tools') {
    actions.change(fix.label, (workspace) => ({ ...workspace, tools: fixedTools(workspace.tools, fix) }));
  } else {
    actions.change(fix.label, (workspace) => ({ ...workspace, settings: fixedSettings(workspace.settings, fix) }));
  }
}

/** A fix counts only the tools that are sent, and adds any new one at the end. */
function fixedTools(tools: readonly ToolEntry[], { operations }: Fix): ToolEntry[] {
  const sent = enabledTools({ tools });
  const byTool = groupBy(operations, ({ path }) => sent[Number(path[1])]);
  const edited = tools.map((tool) => {
    const own = byTool.get(tool)?.map((operation) => ({ ...operation, path: operation.path.slice(2) }));
    return own ? withOperations(tool, own) : tool;
  });
  const added = (byTool.get(undefined) ?? []).flatMap((each) =>
    'value' in each ? newTool(printJson(each.value)) : [],
  );
  return [...edited, ...added];
}

/**
 * A fix speaks of a request body, so the settings are written as one and read back. A body does not hold them all, as
 * when a forced choice is sent as `auto` with an instruction, so only what the fix changed is taken from it.
 */
function fixedSettings(settings: RequestSettings, { operations }: Fix): RequestSettings {
  const body = parseDocument(printJson(settingsBody(settings))) as ParsedDocument;
  const read = ({ value }: ParsedDocument): Record<string, unknown> => ({
    thinking: undefined,
    effort: undefined,
    disableParallel: false,
    ...allAtOnce(readList(claude, { value, path: [] })).settings,
  });
  const before = read(body);
  const changed = Object.entries(read(applyOperations(body, operations))).filter(
    ([key, value]) => value !== before[key],
  );
  const fixed: RequestSettings = { ...settings, ...Object.fromEntries(changed) };
  return fixed.model === settings.model ? fixed : withModel(fixed, fixed.model);
}

/** Applies every fix that keeps the meaning, in each tool that has one among these problems. */
export function fixAllIn(app: App, problems: readonly Problem[]): Promise<void> {
  const target = workspaceTarget(app.store.getState().workspace);
  const ids = new Set(problems.filter(safeFixOf).map(({ toolId }) => toolId));
  return rewriteTools(app, 'Fix all', (tool, document) =>
    ids.has(tool.id) ? fixAll(document, subjectOf(tool), target).document : document,
  );
}

/** Applies the first fix of each of these problems. Where two touch one place, the second stays to be done. */
export function fixEach(app: App, problems: readonly Problem[], label: string): Promise<void> {
  const byTool = groupBy(problems, ({ toolId }) => toolId);
  const fixesOf = ({ id }: ToolEntry): Fix[] => byTool.get(id)?.flatMap(({ fixes }) => fixes.slice(0, 1)) ?? [];
  // These fixes were worked out from the tools as they are now, and may not fit one that is edited meanwhile.
  const unedited = new Set(app.store.getState().workspace.tools);
  return rewriteTools(app, label, (tool, document) =>
    unedited.has(tool) ? applyTogether(document, fixesOf(tool)).document : document,
  );
}

/** Changes any number of tools in one undo step. One that is edited meanwhile is rewritten from its new text. */
async function rewriteTools(
  app: App,
  label: string,
  rewrite: (tool: ToolEntry, document: ParsedDocument) => ParsedDocument,
): Promise<void> {
  const rewritten = memoize((tool: ToolEntry) => {
    const document = documentOf(tool);
    return document.fault ? tool : withDocument(tool, rewrite(tool, document));
  });
  if (!(await mapWithProgress(app, label, app.store.getState().workspace.tools, rewritten))) return;
  const before = app.store.getState().workspace.tools;
  const tools = before.map(rewritten);
  const changed = tools.filter((tool, index) => tool !== before[index]).length;
  if (changed === 0) return app.actions.notify('Nothing was changed.');
  const announce = `${label}: changed ${plural(changed, 'tool')}.`;
  app.actions.change(label, (workspace) => ({ ...workspace, tools }), { announce });
}

/** For one tool, or else for the workspace. Without a level, the rule goes back to its own. */
export function setRuleLevel({ store, actions }: App, ruleId: string, level?: Level, toolId?: string): void {
  const label = level === 'off' ? `Switch off ${ruleId}` : `Set the level of ${ruleId}`;
  const announce =
    level === 'off' ? `Switched off ${ruleId} for ${toolId ? 'this tool' : 'the workspace'}.` : undefined;
  const set = ({ levels }: { levels: RuleLevels }): { levels: RuleLevels } => ({
    levels: withLevel(levels, ruleId, level),
  });
  const tool = store.getState().workspace.tools.find(({ id }) => id === toolId);
  if (tool) actions.updateTool(tool.id, set(tool), { label, announce });
  else if (!toolId) actions.change(label, (workspace) => ({ ...workspace, ...set(workspace) }), { announce });
}
