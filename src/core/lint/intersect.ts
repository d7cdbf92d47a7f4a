import {
  asArray,
  asObject,
  entriesOf,
  equalJson,
  isNumeric,
  isObject,
  type Json,
  type JsonObject,
} from '../document/json';
import { printCompact } from '../document/print';
import { ANNOTATIONS } from '../schema/keywords';
import { allowsType } from '../schema/merge';
import { resolveRef } from '../schema/refs';
import { withoutKeywords } from '../schema/rewrite';
import { typesOf } from '../schema/walk';

/** A schema with its own `$ref`, if it has one, merged with what that points at. One step only. */
export function inlineRef(schema: Json | undefined, root: Json | undefined): JsonObject | undefined {
  if (!isObject(schema)) return schema === true ? {} : undefined;
  if (schema.$ref === undefined) return schema;
  return intersectSchemas([withoutKeywords(schema, ['$ref']), asObject(resolveRef(root, schema.$ref))]);
}

/**
 * One schema that says what all of them say, or nothing when they disagree. Closed objects merge into one closed
 * object with the properties of all, which is what their authors mean.
 */
export function intersectSchemas(schemas: readonly (JsonObject | undefined)[]): JsonObject | undefined {
  const merged = new Map<string, Json>();
  for (const schema of schemas) {
    if (!schema) return undefined;
    for (const [keyword, value] of entriesOf(schema)) {
      const earlier = merged.get(keyword);
      const both = earlier === undefined || equalJson(earlier, value) ? value : mergeValues(keyword, earlier, value);
      if (both === undefined) return undefined;
      merged.set(keyword, both);
    }
  }
  return Object.fromEntries(merged);
}

function mergeValues(keyword: string, first: Json, second: Json): Json | undefined {
  if (ANNOTATIONS.has(keyword)) return first;
  if (isNumeric(first) && isNumeric(second)) {
    if (/^(min|exclusiveMin)/.test(keyword)) return first > second ? first : second;
    if (/^(max|exclusiveMax)/.test(keyword)) return first < second ? first : second;
  }
  switch (keyword) {
    case 'type': {
      const pair = [{ type: first }, { type: second }];
      const shared = [...new Set(pair.flatMap(typesOf))].filter((type) => pair.every((side) => allowsType(side, type)));
      return shared.length > 1 ? shared : shared[0];
    }
    case 'required':
    case 'allOf':
      return [...new Set([...asArray(first), ...asArray(second)])];
    case 'enum': {
      const others = new Set(asArray(second).map(printCompact));
      const shared = asArray(first).filter((value) => others.has(printCompact(value)));
      return shared.length > 0 ? shared : undefined;
    }
    case 'additionalProperties':
      return first === false || second === true ? first : second;
    case 'items':
      return intersectSchemas([asObject(first), asObject(second)]);
    case 'properties':
      return mergeProperties(first, second);
    default:
      return undefined;
  }
}

function mergeProperties(first: Json, second: Json): JsonObject | undefined {
  const merged = new Map(entriesOf(first));
  for (const [name, schema] of entriesOf(second)) {
    const both = merged.has(name) ? intersectSchemas([asObject(merged.get(name)), asObject(schema)]) : schema;
    if (both === undefined) return undefined;
    merged.set(name, both);
  }
  return Object.fromEntries(merged);
}

export function distinct(values: readonly Json[]): Json[] {
  return [...new Map(values.map((value) => [printCompact(value), value])).values()];
}
