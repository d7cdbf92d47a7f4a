import { API_LIMITS } from '../claude/limits';
import { forcesCall } from '../claude/request-options';
import type { JsonObject } from '../document/json';
import type { RequestSettings, ToolChoiceType } from './workspace';

/** An exported request needs a message, even while the playground has none. */
export const STAND_IN_PROMPT = 'What can you do with these tools?';

/** A request body without its tools and messages. */
export function settingsBody(settings: RequestSettings): JsonObject {
  const { model, maxTokens, system, thinking, thinkingBudget = API_LIMITS.minThinkingBudget, effort } = settings;
  return {
    model,
    max_tokens: maxTokens,
    ...(system.trim() && { system }),
    ...(thinking && { thinking: { type: thinking, ...(thinking === 'enabled' && { budget_tokens: thinkingBudget }) } }),
    ...(effort && { output_config: { effort } }),
    tool_choice: toolChoiceOf(settings),
  };
}

/** The request that the playground, evals and exports all start from. */
export function requestBody(
  settings: RequestSettings,
  tools: readonly JsonObject[],
  messages: readonly JsonObject[],
): JsonObject {
  const { tool_choice, ...rest } = settingsBody(settings);
  // The API refuses a tool_choice that comes without tools.
  return { ...rest, ...(tools.length > 0 && { tools, tool_choice }), messages };
}

/** The sentence that stands in for a forced choice, if the settings ask for one. */
export function instructionOf({ toolChoice, forcedTool, asksInstead }: RequestSettings): string | undefined {
  if (!asksInstead || !forcesCall(toolChoice)) return undefined;
  return `Respond by calling ${toolChoice === 'tool' ? `the ${forcedTool} tool` : 'one of the tools'}.`;
}

/** A prompt as it is sent. The instruction goes here, as a conversation's system prompt cannot change. */
export function instructed(prompt: string, settings: RequestSettings): string {
  const instruction = instructionOf(settings);
  return instruction ? `${prompt}\n\n${instruction}` : prompt;
}

export function sentChoice(settings: RequestSettings): ToolChoiceType {
  return instructionOf(settings) ? 'auto' : settings.toolChoice;
}

function toolChoiceOf(settings: RequestSettings): JsonObject {
  const { forcedTool, disableParallel } = settings;
  const toolChoice = sentChoice(settings);
  return {
    type: toolChoice,
    ...(toolChoice === 'tool' && { name: forcedTool }),
    ...(disableParallel && toolChoice !== 'none' && { disable_parallel_tool_use: true }),
  };
}
