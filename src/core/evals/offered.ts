import { shapeOf } from '../authoring/parameter-shape';
import { isToolSearch } from '../budget/deferral';
import { builtinOf } from '../claude/builtins';
import { asObject, asString, entriesOf, type Json, type JsonObject, valueAt } from '../document/json';
import { writtenEntries } from '../document/spelling';
import { memoize } from '../memoize';
import { resolveRef } from '../schema/refs';
import { typesOf } from '../schema/walk';
import { type CaseDraft, expectedCalls, isTask } from '../workspace/cases';
import { matcherFault } from '../workspace/match';
import { labelOf } from '../workspace/tools';
import type { ToolEntry } from '../workspace/workspace';

export const toolsByName: (tools: readonly JsonObject[]) => ReadonlyMap<string, JsonObject> = memoize(
  (tools: readonly JsonObject[]) => new Map(tools.map((tool) => [asString(tool.name) ?? '', tool])),
);

export const entriesByName: (tools: readonly ToolEntry[]) => ReadonlyMap<string, ToolEntry> = memoize(
  (tools: readonly ToolEntry[]) => new Map(tools.map((tool) => [labelOf(tool), tool])),
);

export function parameterNames(tool: JsonObject | undefined): string[] {
  return writtenEntries(valueAt(tool, ['input_schema', 'properties'])).map(([name]) => name);
}

export function isOffered(name: string, tools: readonly JsonObject[]): boolean {
  // The members of a toolset are not listed, so beside one any name may be right.
  return toolsByName(tools).has(name) || tools.some((tool) => tool.name === undefined && builtinOf(tool));
}

/** Why sending this case would prove nothing about these tools. */
export function caseObstacle(evalCase: CaseDraft, tools: readonly JsonObject[]): string | undefined {
  const { prompt, history, reply, mocks = [] } = evalCase;
  if (!prompt.trim() && history?.at(-1)?.role !== 'user') return 'The prompt is empty.';
  if (!evalCase.expect && !isTask(evalCase)) return 'The case expects nothing.';
  const calls = expectedCalls(evalCase);
  const missing = calls.find(({ tool }) => !isOffered(tool, tools));
  if (missing) return `It expects ${missing.tool || 'a tool with no name'}, which is not among the tools that are on.`;
  return matcherFault([...calls.map(({ input = {} }) => input), ...mocks.map(({ when = {} }) => when), reply ?? null]);
}

/** With a reference followed and `anyOf: [X, null]` read as X, so that each states its own type. */
export function parameterSchemas(tool: string, tools: readonly JsonObject[]): ReadonlyMap<string, JsonObject> {
  const root = toolsByName(tools).get(tool)?.input_schema;
  const followed = (schema: Json): JsonObject => asObject(resolveRef(root, asObject(schema)?.$ref) ?? schema) ?? {};
  function plain(schema: Json): JsonObject {
    const { outer, core } = shapeOf(followed(schema), []);
    const inner = followed(core.schema);
    return core === outer || inner.type === undefined ? inner : { ...inner, type: [...typesOf(inner), 'null'] };
  }
  return new Map(entriesOf(valueAt(root, ['properties'])).map(([name, schema]) => [name, plain(schema)]));
}

/** The names of the tools that no case expects. Tool search is no choice of its own, so it needs none. */
export function uncoveredTools(cases: readonly CaseDraft[], tools: readonly JsonObject[]): string[] {
  const covered = new Set(cases.flatMap(expectedCalls).map(({ tool }) => tool));
  return [...toolsByName(tools)]
    .filter(([name, tool]) => name && !covered.has(name) && !isToolSearch(tool))
    .map(([name]) => name);
}
