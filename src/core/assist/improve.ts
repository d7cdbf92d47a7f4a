import * as v from 'valibot';
import { costOfUsage, type TokenUsage, totalCost } from '../budget/cost';
import { estimateContent, estimateRequest } from '../budget/estimate';
import { modelFacts } from '../claude/models';
import { asString, type JsonObject, type Path, toPointer, valueAt } from '../document/json';
import type { Estimate } from '../evals/cost';
import type { CaseSummary } from '../evals/summary';
import type { Finding } from '../lint/rule';
import { quote } from '../schema/describe';
import { schemaNodes } from '../schema/walk';
import { type Assistant, AssistError, ask, bodyOf, listSchema, objectSchema, type Question, textSchema } from './ask';
import { describeFailedCase, toolsAtFault } from './failed-cases';
import { NEIGHBOURS, nameOf, nearestTools, outlineOf } from './neighbours';
import type { Proposal } from './proposal';

/** What Claude is told about one tool. */
export interface Brief {
  readonly toolId: string;
  readonly tool: JsonObject;
  readonly hints: readonly Finding[];
  /** From `failuresToShow`. */
  readonly failures: readonly CaseSummary[];
}

const INSTRUCTIONS = `You improve the descriptions in one tool definition for the Claude Messages API, so that a model calls the tool at the right times, with the right arguments, and at no other time.

Work from "hints" (a checker's findings), "neighbouring_tools" (what it could be confused with), "failed_cases" (where a model went wrong, step by step) and "author_notes". The notes may be about several tools: use only what concerns this one.

- Invent no behaviour. State only what the definition, the neighbouring tools or the author's notes already show. If a hint asks for something that you cannot know, such as a result or a limit, leave it out and say in your explanation what the author should add.
- Keep every fact, and the language that the descriptions are written in.
- Aim for three or four plain sentences: what the tool does, when to use it, when not to and which neighbour to use instead, what it returns, its errors and limits. Longer is not better.
- Mend the cause of a failed case. Never quote its prompt or its values, and never boast to draw calls from other tools.
- Change a parameter's description only where that helps, and name it by one of "parameter_pointers".`;

const SCHEMA = objectSchema({
  description: textSchema("The tool's new description."),
  parameters: listSchema({
    pointer: textSchema('One of parameter_pointers.'),
    description: textSchema("The parameter's new description."),
  }),
  explanation: textSchema('For the author, in a sentence or two: what changed, and what only they can add.'),
});
const PARAMETER = v.object({ pointer: v.string(), description: v.string() });
const SHAPE = v.object({ description: v.string(), parameters: v.array(PARAMETER), explanation: v.string() });

type Answer = v.InferOutput<typeof SHAPE>;

/** Assumed lengths in tokens: a description with its explanation, each parameter's, and a model's thinking. */
const ANSWER_TOKENS = { tool: 200, parameter: 30, thinking: 600 };

/** `tools` are those that it is sent with. `notes` is what the user wants or knows, and may be empty. */
export async function improveTool(
  brief: Brief,
  tools: readonly JsonObject[],
  notes: string,
  assistant: Assistant,
): Promise<Proposal> {
  const { toolId, tool, failures } = brief;
  const involved = new Set(failures.flatMap(toolsAtFault));
  const mixedUp = tools.filter((other) => other !== tool && involved.has(nameOf(other)));
  const neighbours = [...new Set([...mixedUp, ...nearestTools([tool], tools, NEIGHBOURS)])];
  const answer = await ask(questionOf(brief, neighbours, notes), assistant);

  // The answer is paid for, so a part that cannot be used does not take the rest with it.
  const places = new Map([['', []], ...parametersOf(tool)]);
  const written = new Map(answer.parameters.map(({ pointer, description }) => [pointer, description]));
  written.set('', answer.description);
  const strays = [...written.keys()].filter((pointer) => !places.has(pointer));
  const rewordings = [...places].flatMap(([pointer, path]) => {
    const before = asString(valueAt(tool, [...path, 'description']));
    const after = written.get(pointer);
    return after?.trim() && after !== before ? { path, before, after } : [];
  });
  const explanation = [
    answer.explanation,
    ...strays.map((pointer) => `(Left out: a description of ${quote(pointer)}, which the tool does not have.)`),
  ].join(' ');
  if (rewordings.length === 0) throw new AssistError(`Claude proposed no change. ${explanation}`);
  return { toolId, rewordings, explanation, shownCaseIds: failures.map(({ evalCase }) => evalCase.id) };
}

export type Size = Pick<TokenUsage, 'input_tokens' | 'output_tokens'>;

/** Finding every tool's neighbours takes too long for an estimate, so a spread of the tools stands in for them. */
export function sizeOf(brief: Brief, tools: readonly JsonObject[], model: string): Size {
  const stride = Math.ceil(tools.length / NEIGHBOURS);
  const standIns = tools.filter((other, index) => index % stride === 0 && other !== brief.tool);
  const thinking = modelFacts(model)?.thinksByDefault ? ANSWER_TOKENS.thinking : 0;
  return {
    input_tokens: estimateRequest(bodyOf(questionOf(brief, standIns, ''), model), model),
    output_tokens: ANSWER_TOKENS.tool + ANSWER_TOKENS.parameter * parametersOf(brief.tool).size + thinking,
  };
}

export function estimateImproving(sizes: readonly Size[], notes: string, model: string): Estimate {
  const added = estimateContent(notes, model);
  const costs = sizes.map((size) => costOfUsage({ ...size, input_tokens: size.input_tokens + added }, model));
  return { requests: sizes.length, cost: totalCost(costs), hasTasks: false };
}

function questionOf(
  { tool, hints, failures }: Brief,
  neighbours: readonly JsonObject[],
  notes: string,
): Question<Answer> {
  const material = {
    tool,
    parameter_pointers: [...parametersOf(tool).keys()],
    hints: hints.map(({ path, message }) => ({ pointer: toPointer(path), message })),
    neighbouring_tools: neighbours.map(outlineOf),
    failed_cases: failures.map(describeFailedCase),
    author_notes: notes,
  };
  return { instructions: INSTRUCTIONS, material, schema: SCHEMA, shape: SHAPE };
}

function parametersOf(tool: JsonObject): Map<string, Path> {
  const nodes = schemaNodes(tool.input_schema, ['input_schema']).filter(({ keyword }) => keyword === 'properties');
  return new Map(nodes.map(({ path }) => [toPointer(path), path]));
}
