import type { Path } from '../document/json';
import { check } from '../lint/check';
import { sendingTarget, subjectOf } from '../lint/target';
import type { CheckInput } from '../schema/check-input';
import { definitionOf, labelOf } from '../workspace/tools';
import type { RunPlan } from './run';
import { trialRequest } from './trial';

export interface Rejection {
  readonly message: string;
  readonly toolId?: string;
  readonly path?: Path;
}

/** Tools whose text is not a definition. A run without them would test something else, so it never starts. */
export function brokenTools({ tools }: Pick<RunPlan, 'tools'>): Rejection[] {
  return tools
    .filter((tool) => !definitionOf(tool))
    .map((tool) => ({ message: `${labelOf(tool)}: its text is not a JSON object.`, toolId: tool.id }));
}

/** Why the API would reject every request of this run to one of its models. */
export async function rejectionsOf(plan: RunPlan, checkInput: CheckInput): Promise<Rejection[]> {
  const tools = plan.tools.filter(definitionOf).map(subjectOf);
  const errors = await Promise.all(
    plan.models.map((model) => check(tools, sendingTarget(trialRequest(plan, model, 'Hello')), checkInput)),
  );
  const rejections = errors.flat().map(({ toolId, path, message }): Rejection => {
    const tool = plan.tools.find(({ id }) => id === toolId);
    return tool ? { message: `${labelOf(tool)}: ${message}`, toolId, path } : { message };
  });
  return [...new Map(rejections.map((rejection) => [rejection.message, rejection])).values()];
}
