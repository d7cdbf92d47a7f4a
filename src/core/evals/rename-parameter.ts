import { describedBy } from '../authoring/instances';
import { entriesOf, equalJson, isArray, isObject, type Json, type JsonObject, valueAt } from '../document/json';
import { inheritSpelling, writtenEntries } from '../document/spelling';
import { schemaNodes } from '../schema/walk';

/** A parameter's new name, at any depth. */
export interface ParameterRename {
  readonly from: string;
  readonly to: string;
  /** The input schema as it was, and the schemas in it that had the parameter. Several branches of a union can. */
  readonly root: Json | undefined;
  readonly holders: readonly JsonObject[];
}

/** The rename that an edit amounts to, if it is one: a new name in an old one's place, for the same parameter. */
export function renameBetween(before: JsonObject, after: JsonObject): ParameterRename | undefined {
  const root = before.input_schema;
  const gist = (schema: Json): Json => ['type', 'description'].map((key) => valueAt(schema, [key]) ?? null);
  const found = schemaNodes(root).flatMap(({ schema, path }) => {
    const [then, now] = [schema.properties, valueAt(after.input_schema, [...path, 'properties'])];
    if (!isObject(then) || !isObject(now)) return [];
    const members = writtenEntries(now);
    if (members.length !== Object.keys(then).length) return [];
    return writtenEntries(then).flatMap(([from, old], index) => {
      const [to = from, renamed = null] = members[index] ?? [];
      const isRename = !Object.hasOwn(now, from) && !Object.hasOwn(then, to) && equalJson(gist(old), gist(renamed));
      return isRename ? { from, to, schema } : [];
    });
  });
  const [first] = found;
  if (!first || found.some(({ from, to }) => from !== first.from || to !== first.to)) return undefined;
  return { from: first.from, to: first.to, root, holders: found.map(({ schema }) => schema) };
}

/** An expected input with the new name, also inside matchers. One that has both names is left, so nothing is overwritten. */
export function withRename(input: JsonObject, { from, to, root, holders }: ParameterRename): JsonObject {
  const objects = new Set<Json>(
    holders
      .flatMap((holder) => describedBy(root, holder, [{ schema: root, value: input, path: [] }], alternativesOf))
      .map(({ value }) => value)
      .filter((value) => Object.hasOwn(value, from) && !Object.hasOwn(value, to)),
  );
  function rewrite(value: Json): Json {
    if (isArray(value)) return inheritSpelling(value.map(rewrite), value);
    if (!isObject(value)) return value;
    const members = entriesOf(value).map(([key, member]) => [
      objects.has(value) && key === from ? to : key,
      rewrite(member),
    ]);
    return inheritSpelling(Object.fromEntries(members) as JsonObject, value);
  }
  return objects.size > 0 ? (rewrite(input) as JsonObject) : input;
}

/**
 * The expectations inside a matcher, each in the shape of the value that it is about. It stands apart from `match.ts`,
 * which the first screen would otherwise load.
 */
function alternativesOf(expected: Json): readonly Json[] {
  return entriesOf(expected).flatMap(([key, operand]): readonly Json[] => {
    if (key === '$oneOf' && isArray(operand)) return operand;
    if (key === '$contains') return [[operand]];
    return key === '$exactly' || key === '$anyOrder' ? [operand] : [];
  });
}
