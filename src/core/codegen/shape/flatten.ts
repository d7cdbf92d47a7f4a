import { asArray, entriesOf, isObject, type Json, type JsonObject, valueAt } from '../../document/json';
import { mergeSchemas } from '../../schema/merge';
import { resolveRef } from '../../schema/refs';
import { schemaNodes } from '../../schema/walk';
import { isConstraint } from './keywords';

/** How many schemas one tool may copy out of its definitions. A chain that doubles would never stop. */
const MAX_COPIED = 2000;
/** How many references one copy may follow in a row. Each takes some of the call stack. */
const MAX_CHAIN = 100;

/**
 * Gives a function that folds `allOf`, and a `$ref` with constraints beside it, into one plain schema. Where that
 * would not be exact it returns the schema as it was. A lone reference stays a reference.
 */
export function flattenerFor(root: JsonObject): (schema: JsonObject) => JsonObject {
  let copied = 0;

  /** The schemas that all apply, with no `allOf` among them. */
  function partsOf(schema: Json | undefined): Json[] {
    if (!isObject(schema)) return schema === true ? [] : [false];
    const { allOf, ...own } = schema;
    return [own, ...asArray(allOf).flatMap(partsOf)];
  }

  function inlined(parts: readonly Json[], open: readonly Json[]): Json[] {
    return parts.flatMap((part) => {
      if (!isObject(part) || part.$ref === undefined) return [part];
      const { $ref, ...own } = part;
      const target = resolveRef(root, $ref);
      const isTooFar = copied > MAX_COPIED || open.length >= MAX_CHAIN;
      if (target === undefined || open.includes(target) || isTooFar) return [false];
      const nodes = schemaNodes(target);
      copied += nodes.length;
      // A copy of a recursive definition would hold the place that asked for the copy.
      if (nodes.slice(1).some((node) => node.schema.$ref === $ref && addsTo(target, node.schema))) return [false];
      return [own, ...inlined(partsOf(target), [...open, target])];
    });
  }

  return (schema) => {
    if (schema.allOf === undefined && schema.$ref === undefined) return schema;
    // Beside `allOf` or `$ref` this sees the properties of every part, so it joins them once they are one.
    const { unevaluatedProperties, ...rest } = schema;
    const closed = (merged?: JsonObject): JsonObject | undefined =>
      merged && unevaluatedProperties !== undefined ? { unevaluatedProperties, ...merged } : merged;
    const parts = partsOf(rest);
    const lone = closed(mergeExactly(parts));
    if (lone?.$ref !== undefined && !addsTo(resolveRef(root, lone.$ref), lone)) return lone;
    return closed(mergeExactly(inlined(parts, []))) ?? schema;
  };
}

/** Whether a schema constrains more than the target of its `$ref` does. */
function addsTo(target: Json | undefined, schema: JsonObject): boolean {
  return entriesOf(schema).some(
    ([keyword, value]) => keyword !== '$ref' && isConstraint(keyword) && value !== valueAt(target, [keyword]),
  );
}

function mergeExactly(parts: readonly Json[]): JsonObject | undefined {
  const merged = parts.every(isObject) ? mergeSchemas(parts) : undefined;
  return merged?.fit === 'exact' ? merged.schema : undefined;
}
