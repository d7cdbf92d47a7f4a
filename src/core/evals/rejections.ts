import type { JsonObject, Path } from '../document/json';
import { check } from '../lint/check';
import { sendingTarget, subjectOf } from '../lint/target';
import type { CheckInput } from '../schema/check-input';
import { definitionOf, definitionsOf, labelOf } from '../workspace/tools';
import { openingMessages } from './history';
import { caseObstacle } from './offered';
import type { RunPlan } from './run';
import { trialRequest } from './trial';

export interface Rejection {
  readonly message: string;
  readonly toolId?: string;
  readonly path?: Path;
  readonly caseId?: string;
}

/** Tools whose text is not a definition. A run without them would test something else, so it never starts. */
export function brokenTools({ tools }: Pick<RunPlan, 'tools'>): Rejection[] {
  return tools
    .filter((tool) => !definitionOf(tool))
    .map((tool) => ({ message: `${labelOf(tool)}: its text is not a JSON object.`, toolId: tool.id }));
}

/** Why the API would reject every request of this run to one of its models, or those of a case with a history. */
export async function rejectionsOf(plan: RunPlan, checkInput: CheckInput): Promise<Rejection[]> {
  const tools = plan.tools.filter(definitionOf).map(subjectOf);
  const errorsWith = (model: string, messages: readonly JsonObject[]): ReturnType<typeof check> =>
    check(tools, sendingTarget(trialRequest(plan, model, messages)), checkInput);

  const errors = await Promise.all(plan.models.map((model) => errorsWith(model, [{ role: 'user', content: 'Hello' }])));
  const rejections = errors.flat().map(({ toolId, path, message }): Rejection => {
    const tool = plan.tools.find(({ id }) => id === toolId);
    return tool ? { message: `${labelOf(tool)}: ${message}`, toolId, path } : { message };
  });
  for (const [index, evalCase] of plan.cases.entries()) {
    if (!evalCase.history || caseObstacle(evalCase, definitionsOf(plan.tools))) continue;
    const found = await errorsWith(plan.models[0] ?? '', openingMessages(evalCase));
    const error = found.find(({ path, toolId }) => toolId === undefined && path[0] === 'messages');
    if (error) rejections.push({ message: `The history of case ${index + 1}: ${error.message}`, caseId: evalCase.id });
  }
  return [...new Map(rejections.map((rejection) => [rejection.message, rejection])).values()];
}
