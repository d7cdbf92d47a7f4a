import { actionsFor } from '../core/advice/first-actions';
import { surveyOf, withAction } from '../core/advice/workspace';
import { budgetOf } from '../core/budget/budget';
import { printJson } from '../core/document/print';
import { Checker } from '../core/lint/check';
import { subjectOf, workspaceTarget } from '../core/lint/target';
import { allAtOnce } from '../core/steps';
import { newTool, newWorkspace } from '../core/workspace/workspace';

/** `entry` is what each tool has besides its text. */
export const workspaceOf = (tools, entry = {}) => ({
  ...newWorkspace('Test'),
  tools: tools.map((tool) => ({ ...newTool(printJson(tool)), ...entry })),
});

export function actionsIn(workspace) {
  const checker = new Checker();
  const parts = [workspace.tools.map(subjectOf), workspaceTarget(workspace)] as const;
  allAtOnce(checker.compareTools(...parts));
  return allAtOnce(actionsFor(surveyOf(workspace, allAtOnce(checker.check(...parts)))));
}

/** The tools after an action, and the size that the estimate then shows it to have. */
export function taking(action, { tools, settings }) {
  const after = withAction(tools, action);
  const drop = budgetOf(tools, settings).total - budgetOf(after, settings).total;
  return { tools: after, size: `${drop.toLocaleString('en')} fewer tokens a request` };
}
