import {
  asArray,
  asObject,
  asString,
  entriesOf,
  isObject,
  type Json,
  type JsonObject,
  valueAt,
} from '../document/json';
import { quote } from '../schema/describe';
import { choicesOf } from '../schema/keywords';
import { distinct, inlineRef, intersectSchemas } from '../schema/merge';
import { withoutKeywords } from '../schema/rewrite';
import { listOf } from '../words';
import { withSentence } from './fixes';

/** One schema in place of an `allOf` and what stands beside it, or nothing when they disagree. */
export function mergeAllOf(schema: JsonObject, root: Json | undefined): JsonObject | undefined {
  const members = asArray(schema.allOf).map((member) => inlineRef(member, root));
  return intersectSchemas([withoutKeywords(schema, ['allOf']), ...members]);
}

/** One object with the properties of every branch of a union, and a sentence on which of them go together. */
export function flattenUnion(schema: JsonObject, keyword: string, root: Json | undefined): JsonObject | undefined {
  const branches = asArray(schema[keyword]).map((branch) => inlineRef(branch, root));
  if (branches.length === 0 || !branches.every(isPlainObjectSchema)) return undefined;

  const properties = new Map<string, Json>(entriesOf(schema.properties));
  for (const [name, variants] of variantsIn(branches)) {
    const shared = asObject(properties.get(name));
    // A branch that only narrows a property can be said in words. One that gives it members cannot.
    if (shared && !variants.some(hasMembers)) continue;
    const merged = variants.map((variant) =>
      shared ? intersectSchemas([inlineRef(shared, root), inlineRef(variant, root)]) : variant,
    );
    if (!merged.every((variant) => variant !== undefined)) return undefined;
    properties.set(name, unionOf(shared && variants.length < branches.length ? [...merged, shared] : merged));
  }

  const hasChanged = [...properties].some(([name, property]) => property !== valueAt(schema.properties, [name]));

  const lists = branches.map((branch) => asArray(branch.required));
  const always = (lists[0] ?? []).filter((name) => lists.every((list) => list.includes(name)));
  const required = [...new Set([...asArray(schema.required), ...always])];
  const options = branches.map((branch) => describeBranch(branch, required));
  const sentence = options.every(Boolean)
    ? `Give ${keyword === 'oneOf' ? 'exactly' : 'at least'} one of: ${options.join('; ')}.`
    : '';
  return {
    ...withoutKeywords(schema, [keyword]),
    ...(sentence && { description: withSentence(asString(schema.description), sentence) }),
    ...(hasChanged && { properties: Object.fromEntries(properties) }),
    ...(always.length > 0 && { required }),
  };
}

/** The properties that only these subschemas declare, which closing their parent would shut out. */
export function declaredOnlyIn(branches: readonly (Json | undefined)[], parent: JsonObject): [string, Json][] {
  return [...variantsIn(branches.filter(isObject))]
    .filter(([name]) => valueAt(parent.properties, [name]) === undefined)
    .map(([name, variants]) => [name, unionOf(variants)]);
}

function variantsIn(branches: readonly JsonObject[]): Map<string, Json[]> {
  const variants = new Map<string, Json[]>();
  for (const [name, variant] of branches.flatMap((branch) => entriesOf(branch.properties))) {
    const known = variants.get(name);
    if (known) known.push(variant);
    else variants.set(name, [variant]);
  }
  return variants;
}

function hasMembers(schema: Json): boolean {
  return isObject(schema) && ['properties', 'items', '$ref'].some((keyword) => keyword in schema);
}

/** Moves what stands beside an `anyOf` into each of its branches. */
export function distribute(
  schema: JsonObject,
  beside: readonly string[],
  root: Json | undefined,
): JsonObject | undefined {
  const shared = Object.fromEntries(beside.map((keyword) => [keyword, schema[keyword]]));
  const isOnlyType = beside.length === 1 && beside[0] === 'type';
  const branches = asArray(schema.anyOf).map((branch) => {
    const hasOwnType = isObject(branch) && ['type', '$ref', 'enum', 'anyOf', 'oneOf'].some((key) => key in branch);
    return isOnlyType && hasOwnType ? branch : intersectSchemas([shared, inlineRef(branch, root)]);
  });
  return branches.every(isObject) ? { ...withoutKeywords(schema, beside), anyOf: branches } : undefined;
}

function isPlainObjectSchema(schema: JsonObject | undefined): schema is JsonObject {
  if (!schema || ['$ref', 'anyOf', 'oneOf', 'allOf'].some((keyword) => keyword in schema)) return false;
  return schema.type === undefined || schema.type === 'object';
}

function unionOf(given: readonly Json[]): Json {
  const variants = distinct(given);
  if (variants.length === 1) return variants[0] ?? {};
  const choices = variants.map(listedValues);
  if (choices.some((list) => list.length === 0)) return { anyOf: variants };
  const descriptions = new Set(variants.flatMap((variant) => asString(valueAt(variant, ['description'])) ?? []));
  const description = [...descriptions].reduce(withSentence, '');
  return { enum: distinct(choices.flat()), ...(description && { description }) };
}

function listedValues(schema: Json): readonly Json[] {
  return choicesOf(asObject(schema) ?? {}) ?? [];
}

/** `action "move" and depot`: what picks the branch, and what else it needs. */
function describeBranch(branch: JsonObject, alwaysRequired: readonly Json[]): string {
  const markers = entriesOf(branch.properties).filter(([, schema]) => listedValues(schema).length === 1);
  const needed = asArray(branch.required).filter(
    (name): name is string => !alwaysRequired.includes(name) && !markers.some(([marker]) => marker === name),
  );
  return listOf([...markers.map(([name, schema]) => `${name} ${quote(listedValues(schema)[0])}`), ...needed]);
}
