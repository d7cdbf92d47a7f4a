import type { Declaration } from '../../language';
import type { Span } from '../../project';
import { type Traced, type TracedObject, tracedObject } from '../../traced';
import { dataOf } from '../data';
import type { Machine } from '../run/machine';
import { type Dict, isNone, knownString, plain, type Value } from '../run/values';
import { extended, without } from '../schema/dialect';

const SCHEMA_KEYS = ['input_schema', 'inputSchema', 'parameters', 'parameters_json_schema'];
const MCP_FIELDS = ['title', 'annotations', 'outputSchema', 'output_schema', 'icons', '_meta', 'meta', 'execution'];
/** The type of a tool that Anthropic defines, such as `web_search_20250305`. */
const DATED_TYPE = /^[a-z_]+_20\d{6}$/;

/** Whether a dict is a tool's definition. A name and a description are not enough. */
export function isToolDict({ members }: Dict): boolean {
  const name = members.get('name');
  if (!name || /^(?:dict|list|scalar)$/.test(plain(name).kind)) return false;
  if (DATED_TYPE.test(knownString(members.get('type')) ?? '')) return true;
  const schema = members.get('input_schema') ?? members.get('inputSchema');
  if (schema) return schema.kind !== 'text' && !isNone(schema);
  const parameters = members.get('parameters');
  if (parameters?.kind !== 'dict') return false;
  return (
    knownString(parameters.members.get('type')) === 'object' || parameters.members.get('properties')?.kind === 'dict'
  );
}

/** A tool that is written as a dict, or as a call that takes the same fields. */
export function literalTool(machine: Machine, dict: Dict, framework: string): Declaration | undefined {
  const traced = dataOf(machine, dict);
  if (traced.kind !== 'object') return undefined;
  const key = SCHEMA_KEYS.find((each) => traced.members.has(each));
  const isMcp = framework === 'MCP SDK' || key === 'inputSchema';
  const isOpenAi = knownString(dict.members.get('type')) === 'function';
  const kept = without(traced, ...(isMcp ? MCP_FIELDS : []), ...(isOpenAi ? ['type'] : []));
  const members = [...kept.members].flatMap(([name, member]): [string, Traced][] => {
    if (name === key) {
      return [['input_schema', member.kind === 'unknown' ? { ...member, standIn: { type: 'object' } } : member]];
    }
    return framework !== 'literal' && isNone(dict.members.get(name)) ? [] : [[name, member]];
  });
  const definition: TracedObject = {
    ...kept,
    members: new Map(members),
    write(change, edited) {
      if (typeof edited !== 'object' || edited === null || change.path[0] === 'input_schema') return undefined;
      // The writer knows the dict by its own keys, in its own order.
      const renamed = Object.entries(edited).map(([name, value]) => [
        name === 'input_schema' ? (key ?? name) : name,
        value,
      ]);
      return traced.write?.(change, Object.fromEntries([...(isOpenAi ? [['type', 'function']] : []), ...renamed]));
    },
  };
  return {
    framework,
    span: dict.span,
    definition,
    extras: isMcp ? mcpExtras(machine, dict.span, dict.members) : undefined,
  };
}

export function mcpExtras(machine: Machine, span: Span, fields: ReadonlyMap<string, Value>): TracedObject {
  const field = (...names: string[]): Traced | undefined => {
    const value = names.map((name) => fields.get(name)).find((each) => each && !isNone(each));
    return value && dataOf(machine, value);
  };
  const annotations = field('annotations');
  return extended(tracedObject(span, []), {
    title: field('title'),
    annotations: annotations?.kind === 'object' ? camelCased(annotations) : annotations,
    outputSchema: field('outputSchema', 'output_schema'),
    _meta: field('_meta', 'meta'),
  });
}

function camelCased(object: TracedObject): TracedObject {
  const camel = (key: string): string => key.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
  const members = [...object.members].filter(([, member]) => member.kind !== 'scalar' || member.value !== null);
  const isAsWritten = [...object.members.keys()].every((key) => key === camel(key));
  return {
    ...object,
    members: new Map(members.map(([key, member]) => [camel(key), member])),
    write: isAsWritten ? object.write : undefined,
  };
}
