import { asString, type JsonObject } from '../../../document/json';
import { printCompact } from '../../../document/print';
import type { Span } from '../../project';
import { doubtsIn, implied, jsonOf, type TracedObject } from '../../traced';
import { dataOf } from '../data';
import { spend } from '../run/machine';
import { doubtOf, type Foreign, isNone, knownString, primitiveOf, standardName, type Value } from '../run/values';
import { alternativesOf, annotationOf } from './annotations';
import { type Draft, extended, inDoubt, listed, named, schemaOf } from './dialect';
import { withNotes } from './notes';

const formatted = (format: string, limits: JsonObject = {}): JsonObject => ({ type: 'string', format, ...limits });

const SIMPLE = new Map<string, JsonObject>(
  Object.entries({
    'str StrictStr LiteralString': { type: 'string' },
    'int StrictInt': { type: 'integer' },
    'float StrictFloat FiniteFloat': { type: 'number' },
    'bool StrictBool': { type: 'boolean' },
    'Any object': {},
    bytes: formatted('binary'),
    'datetime AwareDatetime NaiveDatetime PastDatetime FutureDatetime': formatted('date-time'),
    'date PastDate FutureDate': formatted('date'),
    time: formatted('time'),
    timedelta: formatted('duration'),
    UUID: formatted('uuid'),
    UUID4: formatted('uuid4'),
    'Path PurePath': formatted('path'),
    FilePath: formatted('file-path'),
    DirectoryPath: formatted('directory-path'),
    EmailStr: formatted('email'),
    SecretStr: formatted('password', { writeOnly: true }),
    'AnyUrl AnyHttpUrl': formatted('uri', { minLength: 1 }),
    HttpUrl: formatted('uri', { minLength: 1, maxLength: 2083 }),
    PositiveInt: { type: 'integer', exclusiveMinimum: 0 },
    NegativeInt: { type: 'integer', exclusiveMaximum: 0 },
    NonNegativeInt: { type: 'integer', minimum: 0 },
    NonPositiveInt: { type: 'integer', maximum: 0 },
    PositiveFloat: { type: 'number', exclusiveMinimum: 0 },
    NegativeFloat: { type: 'number', exclusiveMaximum: 0 },
    NonNegativeFloat: { type: 'number', minimum: 0 },
  }).flatMap(([names, schema]) => names.split(' ').map((name) => [name, schema] as const)),
);

/** The schema that Pydantic gives a type. */
export function typeSchema(draft: Draft, value: Value): TracedObject {
  const { type, notes } = annotationOf(draft.machine, value, draft.scope);
  return withNotes(draft, bareSchema(draft, type), notes);
}

function bareSchema(draft: Draft, type: Value): TracedObject {
  const { span } = type;
  spend(draft.machine, 4);
  if (isNone(type)) return schemaOf(span, { type: 'null' });
  if (type.kind === 'class') {
    const schema = named(draft, type.name, type.members, span, () => draft.classSchema(draft, type));
    return inDoubt(schema, type.doubt);
  }
  const known = type.kind === 'foreign' ? foreignSchema(draft, type) : undefined;
  return known ?? inDoubt(schemaOf(span, {}), doubtOf(type));
}

function foreignSchema(draft: Draft, type: Foreign): TracedObject | undefined {
  const { span, params = [], args } = type;
  const name = standardName(type) ?? '';
  const [first, second] = params;
  if (args) return calledType(draft, name, type);
  const simple = SIMPLE.get(name);
  if (simple) return schemaOf(span, simple);
  const array = (item: Value | undefined): TracedObject =>
    extended(schemaOf(span, { type: 'array' }), { items: item ? typeSchema(draft, item) : schemaOf(span, {}) });

  switch (name.toLowerCase()) {
    case 'union':
    case 'optional':
      return first && unionSchema(draft, type);
    case 'literal':
      return choiceSchema(draft, span, params.flatMap(literalValues));
    case 'list':
    case 'sequence':
    case 'mutablesequence':
    case 'iterable':
    case 'deque':
      return array(first);
    case 'set':
    case 'frozenset':
      return extended(array(first), { uniqueItems: implied(true, span) });
    case 'tuple': {
      if (!first || standardName(second) === 'Ellipsis') return array(first);
      const prefixItems = listed(
        span,
        params.map((param) => typeSchema(draft, param)),
      );
      return extended(schemaOf(span, { type: 'array', minItems: params.length, maxItems: params.length }), {
        prefixItems,
      });
    }
    case 'dict':
    case 'mapping':
    case 'mutablemapping': {
      const values = second && typeSchema(draft, second);
      const isAny = !values || (values.members.size === 0 && !values.doubt);
      const schema = extended(schemaOf(span, { type: 'object' }), {
        additionalProperties: isAny ? implied(true, span) : values,
      });
      const hasPlainKeys = !first || /^(?:str|int|Any)$/.test(standardName(first) ?? '');
      return inDoubt(schema, hasPlainKeys ? undefined : { span, reason: 'The type of these keys is not read.' });
    }
    default:
      return undefined;
  }
}

function calledType(draft: Draft, name: string, type: Foreign): TracedObject | undefined {
  const { span, args } = type;
  const [first, second] = args?.positional ?? [];
  const alias = knownString(first);
  if (name === 'TypeAliasType' && alias && second) {
    return named(draft, alias, second, span, () => typeSchema(draft, second));
  }
  const base = /^con(int|float|str|list|set)$/.exec(name)?.[1];
  if (!base || !args) return undefined;
  const schema = bareSchema(draft, { kind: 'foreign', span, name: base, params: first && [first] });
  return withNotes(draft, schema, [{ kind: 'foreign', span, name: 'Field', args: { ...args, positional: [] } }]);
}

function literalValues(value: Value): Value[] {
  return value.kind === 'foreign' && standardName(value) === 'Literal' ? [...(value.params ?? [])] : [value];
}

/** For `Literal` and for enums. */
export function choiceSchema(draft: Draft, span: Span, values: readonly Value[], isEnum = false): TracedObject {
  const distinct = [
    ...new Map(values.map((value) => [primitiveOf(value) ?? (isNone(value) ? null : value), value])).values(),
  ];
  const items = distinct.map((value) => dataOf(draft.machine, value));
  const types = new Set(distinct.map(jsonTypeOf));
  const [only] = items;
  const choices = items.length === 1 && !isEnum ? { const: only } : { enum: listed(span, items) };
  const type = types.size === 1 ? [...types][0] : undefined;
  const schema = extended(schemaOf(span, { type }), choices);
  return types.has(undefined)
    ? inDoubt(schemaOf(span, {}), { span, reason: 'Some of these choices are computed.' })
    : schema;
}

function jsonTypeOf(value: Value): string | undefined {
  const bare = primitiveOf(value);
  if (bare === undefined) return undefined;
  if (typeof bare === 'string' || typeof bare === 'boolean') return typeof bare;
  if (bare === null) return 'null';
  return typeof bare === 'bigint' || (Number.isInteger(bare) && !('isFloat' in value && value.isFloat))
    ? 'integer'
    : 'number';
}

function unionSchema(draft: Draft, type: Foreign): TracedObject {
  const { span } = type;
  const members = alternativesOf(type).filter((member) => standardName(member) !== 'MISSING');
  const branches = members.flatMap((member) => {
    const schema = typeSchema(draft, member);
    const inner = schema.members.get('anyOf');
    const isBare = schema.members.size === 1 && !schema.doubt && inner?.kind === 'list';
    return isBare ? inner.items.filter((item) => item.kind === 'object') : [schema];
  });
  const keyOf = (branch: TracedObject): unknown =>
    doubtsIn(branch).length > 0 ? branch : printCompact(jsonOf(branch) ?? null);
  const distinct = [...new Map(branches.map((branch) => [keyOf(branch), branch])).values()];
  const ordered = distinct.toSorted((one, other) => Number(isNullSchema(one)) - Number(isNullSchema(other)));
  const [only] = ordered;
  return only && ordered.length === 1 ? only : extended(schemaOf(span, {}), { anyOf: listed(span, ordered) });
}

function isNullSchema(schema: TracedObject): boolean {
  const type = schema.members.get('type');
  return type !== undefined && asString(jsonOf(type)) === 'null';
}
