import type { EvalCase } from '../workspace/cases';
import { labelOf } from '../workspace/tools';
import type { ToolEntry, Workspace } from '../workspace/workspace';
import { withToolNames } from './rename';
import type { RunPlan } from './run';
import { isSameCase } from './same-case';
import { pairTools } from './tool-changes';

/**
 * The workspace with the definitions that a run tested, in its order. Nothing is deleted: a tool that the run did not
 * have is switched off where it stands, and one that has gone since comes back.
 */
export function restoreDefinitions(workspace: Workspace, run: RunPlan): Workspace {
  const pairs = pairTools(run.tools, workspace.tools);
  const nowOf = new Map(pairs.map(({ before, after }) => [before, after]));
  const tested = run.tools.map((then) => withState(nowOf.get(then) ?? then, then.text, true)).values();
  const inPlace = pairs.flatMap(({ before, after }) => {
    if (!after) return [];
    return before ? (tested.next().value ?? []) : withState(after, after.text, false);
  });

  const oldNames = new Map(pairs.flatMap(({ name, before }) => (before ? [[name, labelOf(before)]] : [])));
  const testedCases = new Map(run.cases.map((evalCase) => [evalCase.id, evalCase]));
  const cases = workspace.cases.map((evalCase): EvalCase => {
    // The run's own copy also knows what the arguments were called.
    const then = testedCases.get(evalCase.id);
    const isSame = then && isSameCase(then, run.tools, evalCase, workspace.tools);
    return isSame ? { ...then, name: evalCase.name } : withToolNames(evalCase, oldNames);
  });
  const { forcedTool } = workspace.settings;
  const settings = { ...workspace.settings, forcedTool: oldNames.get(forcedTool) ?? forcedTool };
  return { ...workspace, tools: [...inPlace, ...tested], cases, settings };
}

function withState(tool: ToolEntry, text: string, enabled: boolean): ToolEntry {
  return text === tool.text && enabled === tool.enabled ? tool : { ...tool, text, enabled };
}
