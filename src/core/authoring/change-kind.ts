import {
  asArray,
  entriesOf,
  equalJson,
  isArray,
  isObject,
  type Json,
  type JsonObject,
  valueAt,
} from '../document/json';
import { type Operation, remove, rename } from '../document/operations';
import { parseDocument } from '../document/parse';
import { printCompact } from '../document/print';
import { fitsType } from '../schema/keywords';
import { JSON_TYPES, type JsonType, typesOf } from '../schema/walk';
import { nameList } from '../words';
import { constrainingPart, constraintsOf, withoutNullType } from './constraints';
import { KEYWORDS, SCALARS } from './keywords';
import { setKeyword } from './members';
import { isNullSchema, isUnion, type Kind, type Shape, shapeOf } from './parameter-shape';

/** What the type menu offers. A reference is chosen by its target. */
export type NewKind = Exclude<Kind, '$ref' | 'mixed' | 'allOf'> | { readonly $ref: string };

export interface KindChange {
  readonly operations: readonly Operation[];
  /** What has no place in the new type, in words: "the fields sku and size". */
  readonly lost: readonly string[];
}

const NULL = { type: 'null' };
const STRING = { type: 'string' };
const CONTENTS: ReadonlyMap<NewKind, string> = new Map<NewKind, string>([
  ['object', 'properties'],
  ['array', 'items'],
  ['map', 'additionalProperties'],
]);

const isScalar = (kind: Kind | NewKind): boolean => SCALARS.some((scalar) => scalar === kind);

/**
 * Changes a schema's type and keeps all that it can. A list, a map or a union is made of what the schema was before,
 * and gives it back on the way out. Values such as "1" and 1 are converted.
 */
export function changeKind(shape: Shape, kind: NewKind): KindChange {
  const { kind: was, nullable, outer, core } = shape;
  if (kind === was) return { operations: [], lost: [] };
  // A nullable X that becomes null has no use for the union around X.
  const { schema, path } = kind === 'null' ? outer : core;
  if (isUnion(was) && isUnion(kind)) return { operations: [rename([...path, was], kind)], lost: [] };

  const staysNullable = nullable && core === outer && was !== 'null';
  // Where only the type is missing or wrong, as in "dict", the contents are what the user means to keep.
  if ((was === 'any' || was === 'mixed') && isObject(valueAt(schema, [CONTENTS.get(kind) ?? '']))) {
    const value = typeKeyword(kind === 'array' ? 'array' : 'object', staysNullable);
    return { operations: [setKeyword(path, 'type', { value })], lost: [] };
  }

  const wraps = kind === 'array' || kind === 'map' || isUnion(kind);
  const former = wraps ? contentsFrom(shape, kind) : STRING;
  const start = startingPoint(kind, staysNullable ? withoutNullType(former) : former, staysNullable);
  const type = JSON_TYPES.find((known) => known === kind);
  const fit = (value: Json): Json | undefined => (value === null && nullable ? null : converted(value, type));

  const { source, lost } = unwrapped(shape, kind);
  const kept: Record<string, Json> = {};
  for (const keyword of wraps ? [] : constraintsOf(source)) {
    const value = source[keyword] ?? null;
    const applies = type && KEYWORDS.get(keyword)?.types?.includes(type) && (was !== 'map' || source !== core.schema);
    const fitted = keyword === 'const' ? fit(value) : applies ? value : undefined;
    if (keyword === 'enum') {
      const values = asArray(value).map(fit);
      const unfit = asArray(value).filter((_, index) => values[index] === undefined);
      if (unfit.length < values.length) kept.enum = values.filter((item) => item !== undefined);
      lost.push(...describe(keyword, unfit));
    } else if (fitted !== undefined) kept[keyword] = fitted;
    else if (!(keyword in start)) lost.push(...describe(keyword, value));
  }
  // What was said about an item is now said about the parameter, unless that has words of its own.
  const constraints = constraintsOf(source);
  for (const [keyword, value] of source === core.schema ? [] : entriesOf(source)) {
    if (constraints.includes(keyword) || equalJson(outer.schema[keyword], value)) continue;
    if (outer.schema[keyword] === undefined && schema[keyword] === undefined) kept[keyword] = value;
    else lost.push(`the inner ${keyword}`);
  }

  const next = { ...start, ...kept };
  const operations = [
    ...entriesOf(next)
      .filter(([keyword, value]) => !equalJson(value, schema[keyword]))
      .map(([keyword, value]) => setKeyword(path, keyword, { value })),
    ...constraintsOf(schema)
      .filter((keyword) => !(keyword in next))
      .map((keyword) => remove([...path, keyword])),
  ];

  // A union has the former schema as its first branch, so its values still fit.
  if (kind === 'any' || (isUnion(kind) && former !== STRING)) return { operations, lost };
  const refit = (value: Json): Json | undefined => (kind === 'array' && value !== null ? [value] : fit(value));
  const { default: before, examples } = outer.schema;
  if (before !== undefined) {
    const value = refit(before);
    if (value === undefined) lost.push(`the default ${printCompact(before)}`);
    if (value === undefined) operations.push(remove([...outer.path, 'default']));
    else if (value !== before) operations.push(setKeyword(outer.path, 'default', { value }));
  }
  const refitted = asArray(examples).map((example) => refit(example) ?? example);
  if (isArray(examples) && !equalJson(refitted, examples)) {
    operations.push(setKeyword(outer.path, 'examples', { value: refitted }));
  }
  return { operations, lost };
}

/** What a new list, map or union holds. */
function contentsFrom({ kind: was, core: { schema } }: Shape, kind: NewKind): JsonObject {
  const part = constrainingPart(schema);
  const isUnknown = typesOf(schema).some((type) => !JSON_TYPES.some((known) => known === type));
  const isBare = kind === 'map' && was === 'object' && entriesOf(schema.properties).length === 0;
  if (was === 'null' || isBare || Object.keys(part).length === 0) return STRING;
  return isUnknown ? { ...part, ...STRING } : part;
}

/** The item, value or branch that is already of the wanted kind, or else the schema itself. */
function unwrapped({ kind: was, core: { schema } }: Shape, kind: NewKind): { source: JsonObject; lost: string[] } {
  const holder = isUnion(was) || was === 'allOf' ? was : CONTENTS.get(was as NewKind);
  const held = was === 'object' || !holder ? [] : [schema[holder]].flat().filter(isObject);
  const shapes = held.filter((inner) => !isNullSchema(inner)).map((inner) => shapeOf(inner, []));
  const chosen =
    shapes.find((inner) => inner.kind === kind) ?? shapes.find((inner) => isScalar(inner.kind) && isScalar(kind));
  if (!chosen || (kind !== 'object' && !isScalar(kind))) return { source: schema, lost: [] };
  const around = constraintsOf(schema).filter((keyword) => keyword !== holder);
  return {
    source: { ...(chosen.outer !== chosen.core && annotationsOf(chosen.outer.schema)), ...chosen.core.schema },
    lost: [
      ...(shapes.length > 1 ? ['the other options'] : []),
      ...around.flatMap((keyword) => describe(keyword, schema[keyword])),
    ],
  };
}

function annotationsOf(schema: JsonObject): JsonObject {
  const constraints = constraintsOf(schema);
  return Object.fromEntries(entriesOf(schema).filter(([keyword]) => !constraints.includes(keyword)));
}

/** The same value in another type, if there is such a thing. */
function converted(value: Json, type: JsonType | undefined): Json | undefined {
  if (!type) return undefined;
  if (fitsType(value, type)) return value;
  if (isArray(value)) return value.length === 1 ? converted(value[0] ?? null, type) : undefined;
  if (typeof value === 'object') return undefined;
  if (typeof value !== 'string') return type === 'string' ? printCompact(value) : undefined;
  const read = parseDocument(value).value;
  return isScalar(type) && fitsType(read, type) && read !== Infinity && read !== -Infinity ? read : undefined;
}

/** Nothing, for a keyword that held nothing of the user's. */
function describe(keyword: string, value: Json | undefined): string[] {
  const named = (what: string, names: string[]): string[] =>
    names.length === 0 ? [] : [`the ${what}${names.length > 1 ? 's' : ''} ${nameList(names)}`];
  if (keyword === 'type' || keyword === 'required') return [];
  if (keyword === 'properties') return named('field', Object.keys(value ?? {}));
  if (keyword === 'enum') return named('value', asArray(value).map(printCompact));
  return isObject(value) && Object.keys(value).every((key) => key === 'type') ? [] : [keyword];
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
      return { ...typed('object'), additionalProperties: former };
    case 'object':
      return { ...typed('object'), properties: {} };
    default:
      return typed(kind);
  }
}
