import { builtinOf } from '../claude/builtins';
import type { JsonObject, Path } from '../document/json';
import { check } from '../lint/check';
import { sendingTarget, subjectOf } from '../lint/target';
import type { CheckInput } from '../schema/check-input';
import { definitionOf, definitionsOf, labelOf } from '../workspace/tools';
import type { ToolEntry } from '../workspace/workspace';
import { openingMessages } from './history';
import { caseObstacle, entriesByName } from './offered';
import { mentionsIn } from './rename';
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
  const errorsWith = (
    tools: readonly ToolEntry[],
    model: string,
    messages: readonly JsonObject[],
  ): ReturnType<typeof check> =>
    check(tools.map(subjectOf), sendingTarget(trialRequest({ ...plan, tools }, model, messages)), checkInput);

  const whole = plan.tools.filter(definitionOf);
  const errors = await Promise.all(
    plan.models.map((model) => errorsWith(whole, model, [{ role: 'user', content: 'Hello' }])),
  );
  const rejections = errors.flat().map(({ toolId, path, message }): Rejection => {
    const tool = plan.tools.find(({ id }) => id === toolId);
    return tool ? { message: `${labelOf(tool)}: ${message}`, toolId, path } : { message };
  });
  const builtins = whole.filter((tool) => builtinOf(definitionOf(tool) ?? {}));
  for (const [index, evalCase] of plan.cases.entries()) {
    if (!evalCase.history || caseObstacle(evalCase, definitionsOf(plan.tools))) continue;
    // Only the tools that it names, or each case would cost a check of the whole catalogue.
    const named = new Set(mentionsIn(evalCase).flatMap(({ tool }) => entriesByName(whole).get(tool) ?? []));
    const found = await errorsWith(
      [...new Set([...named, ...builtins])],
      plan.models[0] ?? '',
      openingMessages(evalCase),
    );
    const error = found.find(({ path, toolId }) => toolId === undefined && path[0] === 'messages');
    if (error) rejections.push({ message: `The history of case ${index + 1}: ${error.message}`, caseId: evalCase.id });
  }
  return [...new Map(rejections.map((rejection) => [rejection.message, rejection])).values()];
}
