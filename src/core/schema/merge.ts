import {
  asArray,
  asObject,
  entriesOf,
  equalJson,
  isNumeric,
  isObject,
  type Json,
  type JsonObject,
  valueAt,
} from '../document/json';
import { printCompact } from '../document/print';
import { ANNOTATIONS, KEYWORDS } from './keywords';
import { resolveRef } from './refs';
import { withoutKeywords } from './rewrite';
import { typesOf } from './walk';

/**
 * How a merged schema stands to its parts. `as-meant`: closed objects became one with the properties of all, which is
 * what their authors mean but not what they say. `loose`: the parts disagree, and the first won.
 */
const FITS = ['exact', 'as-meant', 'loose'] as const;
type Fit = (typeof FITS)[number];

/** Keywords whose meaning depends on others beside them, and so changes when those come from another part. */
const NEIGHBOURS: Readonly<Record<string, readonly string[]>> = {
  if: ['then', 'else'],
  items: ['prefixItems'],
  contains: ['minContains', 'maxContains'],
  additionalProperties: ['patternProperties'],
  unevaluatedProperties: ['patternProperties', 'additionalProperties', 'anyOf', 'oneOf', 'if'],
  unevaluatedItems: ['prefixItems', 'items', 'contains', 'anyOf', 'oneOf', 'if'],
};

/** One schema in place of several that all apply, as in `allOf`. */
export function mergeSchemas(schemas: readonly JsonObject[]): { schema: JsonObject; fit: Fit } {
  let fit: Fit = 'exact';
  function worsen<Value>(to: Fit, value: Value): Value {
    if (FITS.indexOf(to) > FITS.indexOf(fit)) fit = to;
    return value;
  }

  function merge(first: JsonObject, second: JsonObject): JsonObject {
    if (shutsOut(first, second) || shutsOut(second, first)) worsen('as-meant', undefined);
    if (gainsNeighbour(first, second) || gainsNeighbour(second, first)) worsen('loose', undefined);
    return mergeMembers(first, second, mergeValues);
  }

  function mergeInner(first: Json, second: Json): Json {
    const inner = isObject(first) && isObject(second) ? mergeSchemas([first, second]) : undefined;
    return inner && inner.fit !== 'loose'
      ? worsen(inner.fit, inner.schema)
      : worsen('loose', { allOf: [first, second] });
  }

  function mergeValues(first: Json, second: Json, keyword: string): Json {
    if (ANNOTATIONS.has(keyword) || !KEYWORDS.has(keyword)) return first;
    if (isNumeric(first) && isNumeric(second)) {
      if (/^(min|exclusiveMin)/.test(keyword)) return first > second ? first : second;
      if (/^(max|exclusiveMax)/.test(keyword)) return first < second ? first : second;
    }
    switch (keyword) {
      case 'type': {
        const pair = [{ type: first }, { type: second }];
        const shared = [...new Set(pair.flatMap(typesOf))].filter((type) =>
          pair.every((side) => allowsType(side, type)),
        );
        return shared.length > 1 ? shared : (shared[0] ?? worsen('loose', first));
      }
      case 'required':
      case 'allOf':
        return [...new Set([...asArray(first), ...asArray(second)])];
      case 'enum': {
        const others = new Set(asArray(second).map(printCompact));
        const shared = asArray(first).filter((value) => others.has(printCompact(value)));
        return shared.length > 0 ? shared : worsen('loose', first);
      }
      case 'additionalProperties':
        return worsen('as-meant', first === false || second === true ? first : second);
      case 'items':
        return mergeInner(first, second);
      case 'properties':
        return mergeMembers(first, second, mergeInner);
      default:
        return worsen('loose', first);
    }
  }

  return { schema: schemas.reduce(merge, {}), fit };
}

function mergeMembers(first: Json, second: Json, mergeBoth: (a: Json, b: Json, key: string) => Json): JsonObject {
  const merged = new Map(entriesOf(first));
  for (const [key, value] of entriesOf(second)) {
    const earlier = merged.get(key);
    merged.set(key, earlier === undefined || equalJson(earlier, value) ? value : mergeBoth(earlier, value, key));
  }
  return Object.fromEntries(merged);
}

function gainsNeighbour(own: JsonObject, other: JsonObject): boolean {
  return Object.entries(NEIGHBOURS).some(
    ([keyword, neighbours]) =>
      own[keyword] !== undefined && neighbours.some((each) => other[each] !== undefined && own[each] === undefined),
  );
}

/** A closed object sees only the properties beside it, not those of the other part. */
function shutsOut(closed: JsonObject, other: JsonObject): boolean {
  if ((closed.additionalProperties ?? closed.unevaluatedProperties ?? true) === true) return false;
  return entriesOf(other.properties).some(([key]) => valueAt(closed.properties, [key]) === undefined);
}

/** One schema that says what all of them mean, or nothing when one is missing or they disagree. */
export function intersectSchemas(schemas: readonly (JsonObject | undefined)[]): JsonObject | undefined {
  const merged = schemas.every(isObject) ? mergeSchemas(schemas) : undefined;
  return merged?.fit === 'loose' ? undefined : merged?.schema;
}

/** A schema with its own `$ref`, if it has one, merged with what that points at. One step only. */
export function inlineRef(schema: Json | undefined, root: Json | undefined): JsonObject | undefined {
  if (!isObject(schema)) return schema === true ? {} : undefined;
  if (schema.$ref === undefined) return schema;
  return intersectSchemas([withoutKeywords(schema, ['$ref']), asObject(resolveRef(root, schema.$ref))]);
}

/** Whether a schema's `type`, if it has one, admits every value of a type. */
export function allowsType(schema: JsonObject, type: string): boolean {
  const types = typesOf(schema);
  return schema.type === undefined || types.includes(type) || (type === 'integer' && types.includes('number'));
}

export function distinct(values: readonly Json[]): Json[] {
  return [...new Map(values.map((value) => [printCompact(value), value])).values()];
}
