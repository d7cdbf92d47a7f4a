import { asObject, asString, isArray, type Json, type JsonObject } from '../../../document/json';
import { pythonCode } from './literals';

const TYPES = new Map(
  Object.entries({ string: 'str', integer: 'int', number: 'float', boolean: 'bool', null: 'None', object: 'dict' }),
);
const ARGUMENTS = new Map(
  Object.entries({
    description: 'description',
    minimum: 'ge',
    maximum: 'le',
    exclusiveMinimum: 'gt',
    exclusiveMaximum: 'lt',
    multipleOf: 'multiple_of',
    minLength: 'min_length',
    maxLength: 'max_length',
    minItems: 'min_length',
    maxItems: 'max_length',
    pattern: 'pattern',
    examples: 'examples',
  }),
);

/** A parameter for a schema, for the user to write by hand. */
export function parameterCode(name: string, schema: JsonObject): string {
  return `${name}: ${hintOf(schema)}${schema.default === undefined ? '' : ` = ${pythonCode(schema.default)}`}`;
}

function hintOf(value: Json | undefined): string {
  const schema = asObject(value) ?? {};
  const given = Object.entries(schema).flatMap(([key, member]) =>
    ARGUMENTS.has(key) && member !== undefined ? [`${ARGUMENTS.get(key)}=${pythonCode(member)}`] : [],
  );
  return given.length > 0 ? `Annotated[${typeOf(schema)}, Field(${given.join(', ')})]` : typeOf(schema);
}

function typeOf({ type, enum: choices, const: only, anyOf, items, $ref }: JsonObject): string {
  if (isArray(choices) || only !== undefined) return `Literal${pythonCode(choices ?? [only ?? null])}`;
  if (isArray(anyOf)) return anyOf.map(hintOf).join(' | ');
  if (isArray(type)) return type.map((each) => typeOf({ type: each, items })).join(' | ');
  if (type === 'array') return items === undefined ? 'list' : `list[${hintOf(items)}]`;
  return asString($ref)?.split('/').at(-1) ?? TYPES.get(asString(type) ?? '') ?? 'Any';
}
