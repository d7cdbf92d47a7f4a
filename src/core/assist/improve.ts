import * as v from 'valibot';
import { applyOperations } from '../document/edit';
import { asString, isObject, type JsonObject, type Path, toPointer, valueAt } from '../document/json';
import { type Operation, set } from '../document/operations';
import type { ParsedDocument } from '../document/parse';
import { fileCase } from '../evals/case-fields';
import { lastWords } from '../evals/history';
import { isFailure } from '../evals/outcome';
import type { CaseSummary } from '../evals/summary';
import type { Finding } from '../lint/rule';
import { quote } from '../schema/describe';
import { schemaNodes } from '../schema/walk';
import { expectedCalls } from '../workspace/cases';

import { type Assistant, AssistError, ask, listSchema, objectSchema, textSchema } from './ask';
import { nameOf, nearestTools, outlineOf } from './neighbours';
import { findingsOf, refuseNewErrors } from './vet-proposal';

export interface Improvement {
  /** The tool's text as Claude saw it, and as it proposes it. Only descriptions differ. */
  readonly before: string;
  readonly after: string;
  readonly explanation: string;
  /** What preflight still finds. None of it is a new error. */
  readonly findings: readonly Finding[];
  /** The failed cases that Claude was shown. Passing those afterwards proves little. */
  readonly shownCaseIds: readonly string[];
}

export interface ImproveInput {
  readonly document: ParsedDocument;
  readonly otherTools: readonly JsonObject[];
  /** From `failuresToShow`. */
  readonly failures: readonly CaseSummary[];
  /** What the user wants, or knows about the tool. May be empty. */
  readonly notes: string;
}

const INSTRUCTIONS = `You improve the descriptions in one tool definition for the Claude Messages API, so that a model calls the tool at the right times, with the right arguments, and at no other time.

Work from "hints" (a checker's findings), "neighbouring_tools" (what it could be confused with), "failed_cases" (where a model went wrong) and "author_notes".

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

const NEIGHBOURS = 8;
const MOST_FAILURES_SHOWN = 8;

/** Every other one of the failed cases that involve this tool. The rest are held back, to test the proposal fairly. */
export function failuresToShow(name: string, cases: readonly CaseSummary[]): CaseSummary[] {
  return cases
    .filter(({ failed }) => failed > 0)
    .filter((summary) => toolsInvolved(summary).includes(name))
    .filter((_, index) => index % 2 === 0)
    .slice(0, MOST_FAILURES_SHOWN);
}

export async function improveTool(input: ImproveInput, assistant: Assistant): Promise<Improvement> {
  const { document, otherTools, failures } = input;
  const tool = definitionIn(document);
  const involved = new Set(failures.flatMap(toolsInvolved));
  const mixedUp = otherTools.filter((other) => involved.has(nameOf(other)));
  const neighbours = [...new Set([...mixedUp, ...nearestTools([tool], otherTools, NEIGHBOURS)])];
  const findingsBefore = await findingsOf(tool, neighbours, assistant);
  const parameters = parametersOf(tool);

  const material = {
    tool,
    parameter_pointers: [...parameters.keys()],
    hints: findingsBefore.map(({ path, message }) => ({ pointer: toPointer(path), message })),
    neighbouring_tools: neighbours.map(outlineOf),
    failed_cases: failures.map(describeFailedCase),
    author_notes: input.notes,
  };
  const answer = await ask({ instructions: INSTRUCTIONS, material, schema: SCHEMA, shape: SHAPE }, assistant);

  const parameterEdits = answer.parameters.flatMap(({ pointer, description }) => {
    const path = parameters.get(pointer);
    if (!path) throw new AssistError(`Claude described ${quote(pointer)}, which the tool does not have. Try again.`);
    return describe(tool, path, description);
  });
  const proposed = applyOperations(document, [...describe(tool, [], answer.description), ...parameterEdits]);
  if (proposed.text === document.text) throw new AssistError(`Claude proposed no change. ${answer.explanation}`);

  const findingsAfter = await findingsOf(definitionIn(proposed), neighbours, assistant);
  refuseNewErrors(findingsAfter, findingsBefore);
  return {
    before: document.text,
    after: proposed.text,
    explanation: answer.explanation,
    findings: findingsAfter,
    shownCaseIds: failures.map(({ evalCase }) => evalCase.id),
  };
}

function definitionIn({ value }: ParsedDocument): JsonObject {
  if (!isObject(value)) throw new AssistError('A tool must be a JSON object.');
  return value;
}

function parametersOf(tool: JsonObject): Map<string, Path> {
  const nodes = schemaNodes(tool.input_schema, ['input_schema']).filter(({ keyword }) => keyword === 'properties');
  return new Map(nodes.map(({ path }) => [toPointer(path), path]));
}

function describe(tool: JsonObject, path: Path, description: string): Operation[] {
  if (!description.trim()) throw new AssistError('Claude proposed an empty description. Try again.');
  const target = [...path, 'description'];
  return asString(valueAt(tool, target)) === description ? [] : [set(target, description, ['name', 'type'])];
}

function toolsInvolved({ evalCase, results }: CaseSummary): string[] {
  return [...expectedCalls(evalCase), ...results.flatMap(({ calls }) => calls)].map(({ tool }) => tool);
}

function describeFailedCase({ evalCase, results }: CaseSummary): JsonObject {
  const failure = results.find(({ outcome }) => isFailure(outcome));
  const { expect, eventually, never, reply } = fileCase(evalCase);
  return {
    prompt: evalCase.prompt || lastWords(evalCase.history ?? []),
    expected: expect,
    expected_eventually: eventually,
    forbidden: never,
    expected_reply: reply,
    failed_step: failure?.step,
    called: failure?.calls.map(({ tool, input, step }) => ({ tool, input, step: failure.step && step })),
    fault: failure?.reason,
  };
}
