import { isArray, isInteger, isNumeric, type Json, type JsonObject } from '../document/json';
import { JSON_TYPES, type JsonType, SUBSCHEMA_KEYWORDS, typesOf } from './walk';

const NUMBER_KEYWORDS = ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf'];

/** The keywords that say nothing about a value of another type. */
export const KEYWORDS_BY_TYPE: Readonly<Partial<Record<JsonType, readonly string[]>>> = {
  string: ['minLength', 'maxLength', 'pattern'],
  number: NUMBER_KEYWORDS,
  integer: NUMBER_KEYWORDS,
  array: ['items', 'prefixItems', 'minItems', 'maxItems', 'uniqueItems', 'minContains', 'maxContains'],
  object: ['properties', 'minProperties', 'maxProperties', 'dependentRequired'],
};

/** Keywords that describe a value without restricting it. */
export const ANNOTATIONS: ReadonlySet<string> = new Set(
  'title description default examples deprecated readOnly writeOnly $comment'.split(' '),
);

/** Every keyword that the 2020-12 metaschema knows. */
export const KEYWORDS: ReadonlySet<string> = new Set([
  ...'type enum const required format contentEncoding contentMediaType dependencies'.split(' '),
  ...'$ref $schema $id $anchor $dynamicRef $dynamicAnchor $vocabulary'.split(' '),
  ...ANNOTATIONS,
  ...SUBSCHEMA_KEYWORDS.keys(),
  ...Object.values(KEYWORDS_BY_TYPE).flat(),
]);

export function fitsType(value: Json | undefined, type: string): boolean {
  if (value === null) return type === 'null';
  if (isArray(value)) return type === 'array';
  if (type === 'integer') return isInteger(value);
  return isNumeric(value) ? type === 'number' : typeof value === type;
}

/** A type that is missing, or is no JSON Schema type, rules nothing out. */
export function fitsDeclaredType(value: Json, schema: JsonObject): boolean {
  const types = typesOf(schema);
  return types.length === 0 || types.some((type) => fitsType(value, type) || !JSON_TYPES.includes(type as JsonType));
}

/** The only values that a schema allows, if it lists them. */
export function choicesOf(schema: JsonObject): readonly Json[] | undefined {
  if (schema.const !== undefined) return [schema.const];
  return isArray(schema.enum) ? schema.enum : undefined;
}
