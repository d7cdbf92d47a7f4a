import { builtinOf } from '../../claude/builtins';
import { asString, existingPart, isArray, type Json, type JsonObject, type Path, valueAt } from '../../document/json';
import { toolContext } from '../context';
import { REQUEST_REFUSALS } from './request-refusals';
import { TOOL_REFUSALS, type ToolRefusal } from './tool-refusals';
import { type NamedPlace, placeNamedIn, toolNamedIn, wordingsIn } from './wording';

export interface ApiErrorPlace {
  /** Index into the tools. Absent when the error is about the request, or about a tool that is not among these. */
  readonly tool?: number;
  /** From the tool, or else from the request body. It goes as deep as the tool really does. */
  readonly path: Path;
  /** The index in the error, when it is not `tool`: the request had other tools than these, or another order. */
  readonly namedIndex?: number;
  readonly explanation?: string;
}

/** Finds what an API error is about, in the bare message or in anything that quotes it. */
export function locateApiError(pasted: string, tools: readonly JsonObject[]): ApiErrorPlace | undefined {
  const places = wordingsIn(pasted).flatMap((wording) => locate(wording, tools) ?? []);
  return places.find(({ explanation }) => explanation) ?? places[0];
}

function locate(wording: string, tools: readonly JsonObject[]): ApiErrorPlace | undefined {
  const named = placeNamedIn(wording);
  if (named?.field === 'tools' && named.index !== undefined) return inTools(wording, tools, named);

  const path = named && [named.field, ...(named.index === undefined ? [] : [named.index]), ...named.steps.map(asKey)];
  const [, where, explanation] = REQUEST_REFUSALS.find(([pattern]) => pattern.test(wording)) ?? [];
  if (where) return { path: path && path.length >= where.length ? withoutTags(path) : where, explanation };
  if (!path || named.field === 'tools') return inTools(wording, tools) ?? (path && { path });
  // An output format is refused in the same words as a strict tool.
  return {
    path: withoutTags(path),
    explanation: TOOL_REFUSALS.find(({ pattern }) => pattern.test(wording))?.explanation,
  };
}

/** The index counts only if the tool there can have the fault. A client often sends tools of its own first. */
function inTools(wording: string, tools: readonly JsonObject[], named?: NamedPlace): ApiErrorPlace | undefined {
  const refusal = TOOL_REFUSALS.find(({ pattern }) => pattern.test(wording));
  if (!refusal && !named) return undefined;
  const quoted = refusal?.pattern.exec(wording)?.slice(1) ?? [];
  const { index = -1, steps = [] } = named ?? {};
  const name = toolNamedIn(wording);
  const fields = suspectsAmong(tools, name, refusal).map((tool) => tool && fieldIn(tool, steps));
  const faults = tools.map((tool, at) => {
    const field = fields[at];
    if (!field) return undefined;
    if (refusal) return refusal.faultIn(tool, { field, quoted, tools });
    // Nothing is known of this fault, so a tool must be singled out, and have the field.
    const isSingledOut = at === index || name !== undefined;
    return isSingledOut && valueAt(tool, field) !== undefined ? field : undefined;
  });
  const at = (tool: number, path: Path): ApiErrorPlace => ({
    tool,
    path: existingPart(tools[tool] ?? null, path),
    ...(named && tool !== index && { namedIndex: index }),
    explanation: refusal?.explanation,
  });

  const own = faults[index];
  if (own) return at(index, own);
  const [only, ...others] = faults.flatMap((path, tool) => (path ? at(tool, path) : []));
  if (only && others.length === 0) return only;
  const field = fields[index];
  const { nodesByKeyword } = toolContext(tools[index]);
  if (field && !only && refusal?.suspects?.some((keyword) => nodesByKeyword.has(keyword))) return at(index, field);
  return { path: ['tools'], namedIndex: named?.index, explanation: refusal?.explanation };
}

/** The tools, with a gap for each that the quoted name or the refusal rules out. */
function suspectsAmong(
  tools: readonly JsonObject[],
  name: string | undefined,
  refusal?: ToolRefusal,
): (JsonObject | undefined)[] {
  const isNamed = (tool: JsonObject): boolean =>
    name === undefined || name === tool.name || name.endsWith(`__${asString(tool.name)}`);
  // Where no tool is strict, that was switched on for them on the way to the API.
  const mustBeStrict = refusal?.needsStrict && tools.some(({ strict }) => strict === true);
  return tools.map((tool) => (isNamed(tool) && (!mustBeStrict || tool.strict === true) ? tool : undefined));
}

/** What the steps after an index name in a tool. Nothing if they are for another kind of tool. */
function fieldIn(tool: JsonObject, steps: readonly string[]): Path | undefined {
  const [first = '', ...rest] = steps;
  if (first === 'toolSpec' || first === 'function') {
    const isSchema = rest[0] === 'inputSchema' || rest[0] === 'parameters';
    return joinedKeys(tool, isSchema ? ['input_schema', ...rest.slice(rest[1] === 'json' ? 2 : 1)] : rest);
  }
  // After the index comes the member of the API's union that was tried.
  if (first === 'custom') return builtinOf(tool) ? undefined : joinedKeys(tool, rest);
  if (builtinOf({ type: first })) return tool.type === first ? joinedKeys(tool, rest) : undefined;
  return joinedKeys(tool, steps);
}

/** The API joins keys with dots, and a key may hold dots itself. */
function joinedKeys(value: Json | undefined, steps: readonly string[]): Path {
  for (let count = steps.length; count > 0; count--) {
    const key = steps.slice(0, count).join('.');
    const child = valueAt(value, [key]);
    if (child !== undefined) return [isArray(value) ? Number(key) : key, ...joinedKeys(child, steps.slice(count))];
  }
  return steps;
}

const asKey = (step: string): string | number => (/^\d+$/.test(step) ? Number(step) : step);

/** After a block's index comes its type, which is no key. */
function withoutTags(path: Path): Path {
  const isTag = (at: number): boolean => at < path.length - 1 || /^tool_?(?:use|result)$/i.test(String(path[at]));
  return path.filter((_, at) => !(path[at - 2] === 'content' && typeof path[at - 1] === 'number' && isTag(at)));
}
