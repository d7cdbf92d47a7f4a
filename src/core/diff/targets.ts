import { isObject, type Json, type JsonObject } from '../document/json';
import { memoize } from '../memoize';
import { resolveRef } from '../schema/refs';
import { schemaNodes } from '../schema/walk';

const namedIn = memoize((root: JsonObject) => {
  const named = new Map<Json | undefined, Json>();
  for (const { schema } of schemaNodes(root)) {
    if (typeof schema.$anchor === 'string') named.set(`#${schema.$anchor}`, schema);
    if (typeof schema.$id === 'string') named.set(schema.$id, schema);
  }
  return named;
});

/** What a reference means, by its path or else by an `$anchor` or an `$id` in the same schema. */
export function targetOf(root: Json | undefined, ref: Json | undefined): Json | undefined {
  return resolveRef(root, ref) ?? (ref !== undefined && isObject(root) ? namedIn(root).get(ref) : undefined);
}

/** Under an `$id`, a reference starts at that schema. `targetOf` would look for it at the root. */
export function hasOwnReferences(schema: JsonObject): boolean {
  if (typeof schema.$id !== 'string' || schema.$id.startsWith('#')) return false;
  return schemaNodes(schema).some((node) => resolveRef(schema, node.schema.$ref) !== undefined);
}
