import { asArray, isArray, isObject, type Json, type JsonObject, type Path } from '../document/json';
import { JSON_TYPES, type JsonType, SUBSCHEMA_KEYWORDS, typesOf } from '../schema/walk';
import { COMBINATORS, DEFINITION_KEYWORDS } from './keywords';

/** What the form calls a schema. `mixed` is a list of several types, or a type that does not exist. */
export type Kind = JsonType | 'map' | 'anyOf' | 'oneOf' | 'allOf' | '$ref' | 'any' | 'mixed';

export interface Located {
  readonly schema: JsonObject;
  readonly path: Path;
}

/**
 * A schema as a person thinks of it. `anyOf: [X, null]` is how most generators write "X, or null", so it is shown
 * as a nullable X: `outer` then holds the annotations and `core` is X. Otherwise the two are the same.
 */
export interface Shape {
  readonly kind: Kind;
  readonly nullable: boolean;
  readonly outer: Located;
  readonly core: Located;
}

export function isNullSchema(schema: Json | undefined): boolean {
  return isObject(schema) && schema.type === 'null';
}

export function isUnion(kind: unknown): kind is 'anyOf' | 'oneOf' {
  return kind === 'anyOf' || kind === 'oneOf';
}

export function shapeOf(schema: JsonObject, path: Path): Shape {
  const outer = { schema, path };
  const kind = kindOf(schema);
  const branches = isUnion(kind) ? asArray(schema[kind]) : [];
  const other = branches.findIndex((branch) => !isNullSchema(branch));
  const inner = branches[other];
  const hasNullBranch = branches.some(isNullSchema);

  if (hasNullBranch && branches.length === 2 && isObject(inner)) {
    return { kind: kindOf(inner), nullable: true, outer, core: { schema: inner, path: [...path, kind, other] } };
  }
  const listsNull = schema.type === undefined ? asArray(schema.enum).includes(null) : typesOf(schema).includes('null');
  return { kind, nullable: hasNullBranch || listsNull, outer, core: outer };
}

function kindOf(schema: JsonObject): Kind {
  if (schema.type === undefined) {
    if (typeof schema.$ref === 'string') return '$ref';
    return COMBINATORS.find((keyword) => isArray(schema[keyword])) ?? (isObject(schema.properties) ? 'object' : 'any');
  }
  const types = typesOf(schema);
  const [only, ...others] = types.length > 1 ? types.filter((type) => type !== 'null') : types;
  const type = JSON_TYPES.find((known) => known === only);
  if (!type || others.length > 0) return 'mixed';
  return type === 'object' && isObject(schema.additionalProperties) && !schema.properties ? 'map' : type;
}

const SHOWN_AS_ROWS = new Set([
  'properties',
  ...DEFINITION_KEYWORDS,
  ...COMBINATORS,
  'prefixItems',
  'items',
  'additionalProperties',
  'propertyNames',
]);

/** The keywords of a schema that only the JSON can show: logic such as `if`, and structure that is malformed. */
export function jsonOnlyKeywords(schema: JsonObject): string[] {
  return Object.keys(schema).filter((keyword) => {
    const holds = SUBSCHEMA_KEYWORDS.get(keyword);
    const value = schema[keyword];
    if (!holds) return false;
    if (!SHOWN_AS_ROWS.has(keyword)) return true;
    if (keyword === 'additionalProperties' && typeof value === 'boolean') return false;
    return holds === 'list' ? !isArray(value) : !isObject(value);
  });
}
