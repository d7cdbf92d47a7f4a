import { asString, type JsonObject } from '../document/json';
import { groupBy } from '../group-by';
import { type EvalCase, expectedCalls } from '../workspace/cases';
import { definitionOf, definitionsOf, labelOf } from '../workspace/tools';
import type { ToolEntry } from '../workspace/workspace';
import { caseObstacle, parameterNames } from './offered';
import { namesAmong, renameArgumentInCases, renameArgumentInMocks, withToolNames } from './rename';
import { renameBetween } from './rename-parameter';
import type { RunPlan } from './run';
import { unknownArgument } from './slips';

/** Files give tools no ids, so a renamed one is known by what it kept. */
const TRAITS: readonly ((tool: JsonObject) => string | undefined)[] = [
  (tool) => asString(tool.name),
  (tool) => asString(tool.description),
  (tool) => parameterNames(tool).sort().join(),
];

/** The same run on older tools, in their names. Each takes the id of the tool that it became, and its mocks. */
export function withBaseTools(plan: RunPlan, older: readonly ToolEntry[]): RunPlan {
  const successors = new Map<ToolEntry, ToolEntry>();
  for (const trait of TRAITS) {
    const taken = new Set(successors.values());
    const byTrait = (tools: readonly ToolEntry[]): Map<string | undefined, ToolEntry[]> =>
      groupBy(tools, (tool) => trait(definitionOf(tool) ?? {}));
    const now = byTrait(plan.tools.filter((tool) => !taken.has(tool)));
    for (const [value, [tool, twin]] of byTrait(older.filter((each) => !successors.has(each)))) {
      const [successor, rival] = now.get(value) ?? [];
      if (value && tool && successor && !twin && !rival) successors.set(tool, successor);
    }
  }
  const tools = older.map((tool) => {
    const { id, mocks = tool.mocks } = successors.get(tool) ?? tool;
    return { ...tool, id, mocks };
  });
  const names = namesAmong(plan.tools, tools);
  let cases: readonly EvalCase[] = plan.cases.map((evalCase) => withToolNames(evalCase, names));
  for (const [index, tool] of older.entries()) {
    const successor = successors.get(tool);
    const rename = successor && renameBetween(definitionOf(successor) ?? {}, definitionOf(tool) ?? {});
    const based = tools[index];
    if (!rename || !based) continue;
    cases = renameArgumentInCases(cases, labelOf(tool), rename);
    tools[index] = { ...based, mocks: based.mocks && renameArgumentInMocks(based.mocks, rename) };
  }
  return { ...plan, tools, cases };
}

/** A case that needs a tool or a parameter which came later would count as fixed, whatever the descriptions say. */
export function baseObstacle(evalCase: EvalCase, { tools }: RunPlan): string | undefined {
  const definitions = definitionsOf(tools);
  const unknown = expectedCalls(evalCase).map((call) => unknownArgument(call, definitions));
  return caseObstacle(evalCase, definitions) ?? unknown.find(Boolean);
}
