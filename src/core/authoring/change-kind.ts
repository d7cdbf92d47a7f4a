import { asArray, isArray, isObject, type Json, type JsonObject, valueAt } from '../document/json';
import { insert, type Operation, remove, rename, set } from '../document/operations';
import { inheritSpelling } from '../document/spelling';
import { fitsType } from '../schema/keywords';
import { JSON_TYPES, SUBSCHEMA_KEYWORDS, typesOf } from '../schema/walk';
import { DEFINITION_KEYWORDS, KEYWORDS } from './keywords';
import { contentOf, setKeyword } from './members';
import { isNullSchema, isUnion, type Kind, type Located, type Shape } from './parameter-shape';

/** What the type menu offers. A reference is chosen by its target. */
export type NewKind = Exclude<Kind, '$ref' | 'mixed' | 'allOf'> | { readonly $ref: string };

const NULL = { type: 'null' };
const STRING = { type: 'string' };
const CONTENTS: ReadonlyMap<NewKind, string> = new Map<NewKind, string>([
  ['object', 'properties'],
  ['array', 'items'],
  ['map', 'additionalProperties'],
]);

/** The keywords that say what a value may be, as opposed to those that describe it. */
function constraintsOf(schema: JsonObject): string[] {
  return Object.keys(schema).filter((keyword) => {
    if (DEFINITION_KEYWORDS.some((holder) => holder === keyword)) return false;
    return keyword === 'type' || keyword === '$ref' || SUBSCHEMA_KEYWORDS.has(keyword) || KEYWORDS.get(keyword)?.types;
  });
}

function constrainingPart(schema: JsonObject): JsonObject {
  return inheritSpelling(Object.fromEntries(constraintsOf(schema).map((key) => [key, schema[key]])), schema);
}

function withoutNullType(schema: JsonObject): JsonObject {
  if (!isArray(schema.type)) return schema;
  const types = typesOf(schema).filter((type) => type !== 'null');
  return inheritSpelling({ ...schema, type: types.length > 1 ? types : (types[0] ?? 'string') }, schema);
}

/**
 * Changes a schema's type and drops what no longer applies. A list, a map or a union is made of what the schema
 * was before, so going from an enum to a list of that enum loses nothing.
 */
export function changeKind({ kind: was, nullable, outer, core }: Shape, kind: NewKind): Operation[] {
  if (kind === was) return [];
  // A nullable X that becomes null has no use for the union around X.
  const { schema, path } = kind === 'null' ? outer : core;
  if (isUnion(was) && isUnion(kind)) return [rename([...path, was], kind)];

  const staysNullable = nullable && core === outer && was !== 'null';
  // Where only the type is missing or wrong, as in "dict", the contents are what the user means to keep.
  if ((was === 'any' || was === 'mixed') && isObject(valueAt(schema, [CONTENTS.get(kind) ?? '']))) {
    return [setKeyword(path, 'type', { value: typeKeyword(kind === 'array' ? 'array' : 'object', staysNullable) })];
  }

  const hasUnknownType = typesOf(schema).some((type) => !JSON_TYPES.some((known) => known === type));
  const former = was === 'any' || was === 'null' || hasUnknownType ? STRING : constrainingPart(schema);
  const next = startingPoint(kind, staysNullable ? withoutNullType(former) : former, staysNullable);

  const type = JSON_TYPES.find((known) => known === kind);
  const suits = (value: Json | undefined): boolean =>
    value === null ? nullable : type !== undefined && fitsType(value, type);
  const survives = (keyword: string): boolean => {
    if (keyword === 'enum') return asArray(schema.enum).every(suits);
    if (keyword === 'const') return suits(schema.const);
    return type !== undefined && was !== 'map' && (KEYWORDS.get(keyword)?.types?.includes(type) ?? false);
  };
  const dropped = constraintsOf(schema).filter((keyword) => !(keyword in next) && !survives(keyword));
  // A union has the former schema as its first branch, so the default still fits.
  const onlyWidens = kind === 'any' || (isUnion(kind) && former !== STRING);
  const dropsDefault = !onlyWidens && outer.schema.default !== undefined && !suits(outer.schema.default);

  return [
    ...Object.entries(next).map(([keyword, value]) => setKeyword(path, keyword, { value: value ?? null })),
    ...dropped.map((keyword) => remove([...path, keyword])),
    ...(dropsDefault ? [remove([...outer.path, 'default'])] : []),
  ];
}

function typeKeyword(type: string, nullable: boolean): Json {
  return nullable && type !== 'null' ? [type, 'null'] : type;
}

function startingPoint(kind: NewKind, former: JsonObject, nullable: boolean): JsonObject {
  const typed = (type: string): JsonObject => ({ type: typeKeyword(type, nullable) });
  if (typeof kind === 'object') return nullable ? { anyOf: [kind, NULL] } : kind;
  switch (kind) {
    case 'any':
      return {};
    case 'anyOf':
    case 'oneOf':
      return { [kind]: [former, former.type === 'string' ? { type: 'number' } : STRING, ...(nullable ? [NULL] : [])] };
    case 'array':
      return { ...typed('array'), items: former };
    case 'map':
      return { ...typed('object'), additionalProperties: former.type === 'object' ? STRING : former };
    case 'object':
      return { ...typed('object'), properties: {} };
    default:
      return typed(kind);
  }
}

export function setNullable(shape: Shape, nullable: boolean): Operation[] {
  if (nullable === shape.nullable) return [];
  if (nullable) return allowNull(shape);
  const { outer, core } = shape;
  const nullDefault = outer.schema.default === null ? [remove([...outer.path, 'default'])] : [];
  return [...(core === outer ? forbidNull(outer) : unwrap(outer, core)), ...nullDefault];
}

function allowNull({ kind, outer: { schema, path } }: Shape): Operation[] {
  if (isUnion(kind)) return [insert([...path, kind, asArray(schema[kind]).length], NULL)];
  if (schema.type !== undefined && schema.enum === undefined && schema.const === undefined) {
    return [set([...path, 'type'], [...typesOf(schema), 'null'])];
  }
  // A type list beside an enum is refused under strict, and a reference has no type to add to.
  const moved = constraintsOf(schema).filter((keyword) => keyword !== 'anyOf');
  return [
    setKeyword(path, 'anyOf', { value: [constrainingPart(schema), NULL] }),
    ...moved.map((keyword) => remove([...path, keyword])),
  ];
}

function forbidNull({ schema, path }: Located): Operation[] {
  const without = (keyword: string, isNull: (item: Json) => boolean): Operation[] =>
    asArray(schema[keyword])
      .flatMap((item, index) => (isNull(item) ? [remove([...path, keyword, index])] : []))
      .reverse();
  return [
    ...(isArray(schema.type) ? [set([...path, 'type'], withoutNullType(schema).type ?? 'string')] : []),
    ...without('enum', (value) => value === null),
    ...without('anyOf', isNullSchema),
    ...without('oneOf', isNullSchema),
  ];
}

function unwrap(outer: Located, core: Located): Operation[] {
  const union = String(core.path.at(-2));
  const hoisted = Object.keys(core.schema).filter((key) => key === union || !Object.hasOwn(outer.schema, key));
  const operations = hoisted.map((key) => setKeyword(outer.path, key, contentOf(core.schema, key)));
  return hoisted.includes(union) ? operations : [...operations, remove([...outer.path, union])];
}
