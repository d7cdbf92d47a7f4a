import { asArray, isObject, type Json, type JsonObject } from '../document/json';
import { mergeSchemas } from '../schema/merge';
import { resolveRef } from '../schema/refs';
import { typesOf } from '../schema/walk';

const MAX_NESTING = 200;

/** The keywords that show what an untyped schema is meant to be. */
const TELLTALES = {
  object: ['properties', 'required', 'additionalProperties'],
  array: ['items', 'prefixItems', 'minItems'],
  number: ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf'],
};

/**
 * The plain forms that a schema allows: references followed, `allOf` merged, one form for each branch and each
 * type. `spend` is called at every step, and stops a chain that doubles by throwing.
 */
export function variantsOf(schema: Json | undefined, root: Json, spend: () => void): JsonObject[] {
  function expand(current: Json | undefined, open: readonly Json[]): JsonObject[] {
    spend();
    if (!isObject(current)) return current === false ? [] : [{}];
    if (open.includes(current) || open.length > MAX_NESTING) return [];
    const inside = (part: Json | undefined): JsonObject[] => expand(part, [...open, current]);
    const { $ref, allOf, anyOf, oneOf, ...own } = current;
    const factors = [
      ...($ref === undefined ? [] : [inside(resolveRef(root, $ref))]),
      ...asArray(allOf).map(inside),
      ...[anyOf, oneOf].filter(Boolean).map((branches) => asArray(branches).flatMap(inside)),
    ];
    let variants: JsonObject[] = [own];
    for (const factor of factors) variants = variants.flatMap((left) => factor.map((right) => merge(left, right)));
    return variants;
  }

  function merge(left: JsonObject, right: JsonObject): JsonObject {
    spend();
    return mergeSchemas([left, right]).schema;
  }

  const typed = expand(schema, []).flatMap((variant) => typesFor(variant).map((type) => ({ ...variant, type })));
  // null is valid, but shows nothing.
  return typed.sort((a, b) => Number(a.type === 'null') - Number(b.type === 'null'));
}

function typesFor(schema: JsonObject): string[] {
  const declared = typesOf(schema);
  if (declared.length > 0) return declared;
  const implied = Object.entries(TELLTALES).find(([, keywords]) => keywords.some((keyword) => keyword in schema));
  return implied ? [implied[0]] : ['string', 'number'];
}
