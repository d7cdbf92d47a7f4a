import { asArray, asObject, isArray, isObject, type Json, type JsonObject, type Path, valueAt } from '../document/json';
import { checkToolCount } from './import-error';
import type { Slot } from './types';

export const GROUP_KEYS = ['functionDeclarations', 'function_declarations'];

/** Where a request or a reply keeps its tools. `function` is BFCL's, and `config` that of Gemini's SDKs. Gemini also takes one group in place of a list. */
const LISTS: readonly Path[] = [
  ['tools'],
  ['functions'],
  ['function'],
  ['toolConfig', 'tools'],
  ['config', 'tools'],
  ...GROUP_KEYS.map((key) => ['tools', key]),
];

/** What a request or a reply may be wrapped in: JSON-RPC, a server-sent event, a line of a batch or of a log, a realtime event. */
const ENVELOPES = ['result', 'data', 'params', 'body', 'request', 'session'];

const REQUEST_FIELDS = ['model', 'messages', 'tools', 'tool_choice', 'max_tokens'];

/** The paths of the lists of tools in an object. A toolset is a tool, although it may have `tools`. */
export function listPaths(value: Json | undefined): Path[] {
  return isObject(value) && !isTool(value) ? LISTS.filter((path) => isArray(valueAt(value, path))) : [];
}

export const listPath = (value: Json | undefined): Path | undefined => listPaths(value)[0];

function isTool(value: JsonObject): boolean {
  return value.type === 'mcp_toolset' || value.type === 'namespace' || 'input_schema' in value;
}

/** A request to Claude may have no tools, and can still be checked. */
export function isRequest(value: Json | undefined): boolean {
  return isObject(value) && !('name' in value || 'type' in value) && REQUEST_FIELDS.some((key) => key in value);
}

/** The separate inputs in one value: usually itself, but a file may hold many requests, or many pages of a list. */
export function partsOf(value: Json, path: Path = []): Slot[] {
  if (isArray(value)) {
    checkToolCount(value.length);
    const holdsLists = value.some((item) =>
      isArray(item) ? item.some(isObject) : (batchOf(item) ?? envelopeOf(item)),
    );
    return holdsLists ? value.flatMap((item, index) => partsOf(item, [...path, index])) : [{ value, path }];
  }
  const batch = batchOf(value);
  if (batch) return partsOf(valueAt(value, [batch]) ?? [], [...path, batch]);
  const inside = envelopeOf(value) ?? [];
  return [{ value: valueAt(value, inside) ?? null, path: [...path, ...inside] }];
}

/** The key of the lines in a body for the Batches API, or in a log that is one document. */
function batchOf(value: Json): string | undefined {
  if (listPath(value)) return undefined;
  return ['requests', 'interactions', 'exchanges'].find((key) => asArray(asObject(value)?.[key]).some(envelopeOf));
}

/** The way to the object that holds a list of tools, or else to a request without any. Empty for the value itself. */
function envelopeOf(value: Json): Path | undefined {
  return wayTo(value, (inner) => listPath(inner) !== undefined) ?? requestIn(value);
}

function requestIn(value: Json): Path | undefined {
  if (!isObject(value) || isTool(value) || 'name' in value) return undefined;
  // Outside a batch, `model` or `max_tokens` alone could be anything's.
  return wayTo(value, (inner) => isRequest(inner) && ('custom_id' in value ? inner !== value : 'messages' in inner));
}

function wayTo(value: Json | undefined, isGoal: (value: JsonObject) => boolean): Path | undefined {
  if (!isObject(value)) return undefined;
  if (isGoal(value)) return [];
  for (const key of ENVELOPES) {
    const rest = wayTo(value[key], isGoal);
    if (rest) return [key, ...rest];
  }
  return undefined;
}

/** The items of a list, of the list in a request, or else the value alone. */
export function slotsOf({ value, path }: Slot): Slot[] {
  const inside = listPath(value) ?? [];
  const list = valueAt(value, inside);
  if (!isArray(list)) return [{ value, path }];
  checkToolCount(list.length);
  return list.map((item, index) => ({ value: item, path: [...path, ...inside, index] }));
}
