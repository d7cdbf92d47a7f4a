import { isArray, type JsonObject } from '../document/json';
import { inheritSpelling } from '../document/spelling';
import { SUBSCHEMA_KEYWORDS, typesOf } from '../schema/walk';
import { DEFINITION_KEYWORDS, KEYWORDS } from './keywords';

/** The keywords that say what a value may be, as opposed to those that describe it. */
export function constraintsOf(schema: JsonObject): string[] {
  return Object.keys(schema).filter((keyword) => {
    if (DEFINITION_KEYWORDS.some((holder) => holder === keyword)) return false;
    return keyword === 'type' || keyword === '$ref' || SUBSCHEMA_KEYWORDS.has(keyword) || KEYWORDS.get(keyword)?.types;
  });
}

export function constrainingPart(schema: JsonObject): JsonObject {
  return inheritSpelling(Object.fromEntries(constraintsOf(schema).map((key) => [key, schema[key]])), schema);
}

export function withoutNullType(schema: JsonObject): JsonObject {
  if (!isArray(schema.type)) return schema;
  const types = typesOf(schema).filter((type) => type !== 'null');
  return inheritSpelling({ ...schema, type: types.length > 1 ? types : (types[0] ?? 'string') }, schema);
}
