import { shapeOf } from '../authoring/parameter-shape';
import { isToolSearch } from '../budget/deferral';
import { builtinOf } from '../claude/builtins';
import { asObject, asString, entriesOf, isArray, type Json, type JsonObject, valueAt } from '../document/json';
import { memoize } from '../memoize';
import { describeTypes, quote } from '../schema/describe';
import { fitsDeclaredType } from '../schema/keywords';
import { resolveRef } from '../schema/refs';
import { typesOf } from '../schema/walk';
import type { CaseDraft, ExpectedCall } from '../workspace/cases';
import { isMatcher, matcherFault, optionsOf } from '../workspace/match';

export const toolsByName: (tools: readonly JsonObject[]) => ReadonlyMap<string, JsonObject> = memoize(
  (tools: readonly JsonObject[]) => new Map(tools.map((tool) => [asString(tool.name) ?? '', tool])),
);

/** Why sending this case would prove nothing about these tools. */
export function caseObstacle({ prompt, expect }: CaseDraft, tools: readonly JsonObject[]): string | undefined {
  if (!prompt.trim()) return 'The prompt is empty.';
  const offered = toolsByName(tools);
  // The members of a toolset are not listed, so beside one any name may be right.
  const missing = expect.find(({ tool }) => !offered.has(tool));
  if (missing && !tools.some((tool) => builtinOf(tool) && tool.name === undefined)) {
    return `It expects ${missing.tool || 'a tool with no name'}, which is not among the tools that are on.`;
  }
  return expect.map(({ input }) => input && matcherFault(input)).find(Boolean);
}

/** With a reference followed and `anyOf: [X, null]` read as X, so that each states its own type. */
export function parameterSchemas(tool: string, tools: readonly JsonObject[]): ReadonlyMap<string, Json> {
  const root = toolsByName(tools).get(tool)?.input_schema;
  const followed = (schema: Json): JsonObject => asObject(resolveRef(root, asObject(schema)?.$ref) ?? schema) ?? {};
  function plain(schema: Json): JsonObject {
    const { outer, core } = shapeOf(followed(schema), []);
    const inner = followed(core.schema);
    return core === outer || inner.type === undefined ? inner : { ...inner, type: [...typesOf(inner), 'null'] };
  }
  return new Map(entriesOf(valueAt(root, ['properties'])).map(([name, schema]) => [name, plain(schema)]));
}

/** What is probably a slip in a case: an argument that its tool lacks, or a value of the wrong kind. */
export function caseSlip({ expect }: CaseDraft, tools: readonly JsonObject[]): string | undefined {
  return expect.map((call) => callSlip(call, tools)).find(Boolean);
}

function callSlip({ tool, input }: ExpectedCall, tools: readonly JsonObject[]): string | undefined {
  const schemas = parameterSchemas(tool, tools);
  if (schemas.size === 0 || !input || isMatcher(input)) return undefined;
  return entriesOf(input)
    .map(([name, value]) => {
      const schema = schemas.get(name);
      return schema === undefined
        ? `${tool} has no parameter ${name}.`
        : valueSlip(name, value, asObject(schema) ?? {});
    })
    .find(Boolean);
}

function valueSlip(name: string, expected: Json, schema: JsonObject): string | undefined {
  const misfit = optionsOf(expected).find((option) => !isMatcher(option) && !fitsDeclaredType(option, schema));
  if (misfit === undefined) return undefined;
  const advice = isArray(misfit) ? ' A list of acceptable values is written { $oneOf: [a, b] }.' : '';
  return `${name} takes ${describeTypes(typesOf(schema))}, so it will never be ${quote(misfit)}.${advice}`;
}

/** The names of the tools that no case expects. Tool search is no choice of its own, so it needs none. */
export function uncoveredTools(cases: readonly CaseDraft[], tools: readonly JsonObject[]): string[] {
  const covered = new Set(cases.flatMap(({ expect }) => expect.map(({ tool }) => tool)));
  return [...toolsByName(tools)]
    .filter(([name, tool]) => name && !covered.has(name) && !isToolSearch(tool))
    .map(([name]) => name);
}
