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

/**
 * The example objects in a tool that one of its schemas describes: in `input_examples`, and in any `default` or
 * `examples`. Inner ones come first, so their paths still hold while the outer ones are edited.
 */
export function instancesOf(tool: JsonObject, target: JsonObject): { path: Path; value: JsonObject }[] {
  const found: { path: Path; value: JsonObject }[] = [];
  const visited = new Map<JsonObject, Set<string>>();

  function visit(schema: Json | undefined, value: Json | undefined, path: Path): void {
    if (!isObject(schema) || typeof value !== 'object' || value === null) return;
    const seen = visited.get(schema) ?? new Set();
    if (seen.has(toPointer(path))) return;
    visited.set(schema, seen.add(toPointer(path)));

    if (schema === target && isObject(value)) found.push({ path, value });
    visit(resolveRef(tool.input_schema, schema.$ref), value, path);
    for (const branch of asArray(schema.allOf)) visit(branch, value, path);
    for (const union of [asArray(schema.anyOf), asArray(schema.oneOf)]) {
      const fitting = union.filter((branch) =>
        mayBe(value, resolveRef(tool.input_schema, asObject(branch)?.$ref) ?? branch),
      );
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

  for (const [index, example] of asArray(tool.input_examples).entries()) {
    visit(tool.input_schema, example, ['input_examples', index]);
  }
  for (const { schema, path } of schemaNodes(tool.input_schema, ['input_schema'])) {
    visit(schema, schema.default, [...path, 'default']);
    for (const [index, example] of asArray(schema.examples).entries()) {
      visit(schema, example, [...path, 'examples', index]);
    }
  }
  return found.sort((a, b) => b.path.length - a.path.length);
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
