import {
  asArray,
  asObject,
  asString,
  entriesOf,
  equalJson,
  isArray,
  isObject,
  type Json,
  type JsonObject,
  type Path,
  toPointer,
  valueAt,
} from '../document/json';
import { choicesOf } from '../schema/keywords';
import { resolveRef } from '../schema/refs';
import { schemaNodes } from '../schema/walk';

interface Instance {
  readonly path: Path;
  readonly value: JsonObject;
}

/** A value, and the schema that describes the whole of it. */
interface Sample {
  readonly schema: Json | undefined;
  readonly value: Json | undefined;
  readonly path: Path;
}

/**
 * The example objects in a tool that one of its schemas describes: in `input_examples`, and in any `default` or
 * `examples`. Inner ones come first, so their paths still hold while the outer ones are edited.
 */
export function instancesOf(tool: JsonObject, target: JsonObject): Instance[] {
  const root = tool.input_schema;
  const listed = (schema: Json | undefined, values: Json | undefined, path: Path): Sample[] =>
    asArray(values).map((value, index) => ({ schema, value, path: [...path, index] }));
  const samples = schemaNodes(root, ['input_schema']).flatMap(({ schema, path }) => [
    { schema, value: schema.default, path: [...path, 'default'] },
    ...listed(schema, schema.examples, [...path, 'examples']),
  ]);
  const found = describedBy(root, target, [...listed(root, tool.input_examples, ['input_examples']), ...samples]);
  return found.sort((a, b) => b.path.length - a.path.length);
}

/** The objects within the samples that `target` describes. `standsFor` gives the values that one is a stand-in for. */
export function describedBy(
  root: Json | undefined,
  target: JsonObject,
  samples: readonly Sample[],
  standsFor: (value: Json) => readonly Json[] = () => [],
): Instance[] {
  const found: Instance[] = [];
  const visited = new Map<JsonObject, Set<string>>();

  function visit(schema: Json | undefined, value: Json | undefined, path: Path): void {
    if (!isObject(schema) || typeof value !== 'object' || value === null) return;
    const seen = visited.get(schema) ?? new Set();
    if (seen.has(toPointer(path))) return;
    visited.set(schema, seen.add(toPointer(path)));

    const meant = standsFor(value);
    if (meant.length > 0) return meant.forEach((each, index) => visit(schema, each, [...path, index]));

    if (schema === target && isObject(value)) found.push({ path, value });
    visit(resolveRef(root, schema.$ref), value, path);
    for (const branch of asArray(schema.allOf)) visit(branch, value, path);
    for (const union of [asArray(schema.anyOf), asArray(schema.oneOf)]) {
      const fitting = union.filter((branch) => mayBe(value, resolveRef(root, asObject(branch)?.$ref) ?? branch));
      for (const branch of fitting.length > 0 ? fitting : union) visit(branch, value, path);
    }
    if (isArray(value)) {
      for (const [index, item] of value.entries()) {
        visit(asArray(schema.prefixItems)[index] ?? schema.items, item, [...path, index]);
      }
    }
    for (const [key, member] of entriesOf(value)) {
      visit(valueAt(schema.properties, [key]) ?? schema.additionalProperties, member, [...path, key]);
    }
  }

  for (const { schema, value, path } of samples) visit(schema, value, path);
  return found;
}

/** Branches of a union are told apart by what they require, and by a member with fixed values. */
export function mayBe(value: Json, branch: Json): boolean {
  const { required, properties } = asObject(branch) ?? {};
  const isAllowed = ([key, member]: [string, Json]): boolean =>
    choicesOf(asObject(valueAt(properties, [key])) ?? {})?.some((choice) => equalJson(choice, member)) ?? true;
  return (
    asArray(required).every((key) => valueAt(value, [asString(key) ?? '']) !== undefined) &&
    entriesOf(value).every(isAllowed)
  );
}
