import { asArray, asString, isArray, isNumeric, type JsonObject } from '../../document/json';
import { compilePattern } from '../../schema/pattern';
import { withExamples, withKeywords, withoutKeywords, withoutNullable } from '../../schema/rewrite';
import { JSON_TYPES, typesOf } from '../../schema/walk';
import type { Note } from '../types';
import { withoutReadOnly } from './read-only';

/** What only OpenAPI's tooling reads, and the identifiers that would change what a moved `$ref` means. */
const DROPPED = /^(x-.*|xml|externalDocs|discriminator|\$id|\$schema|\$anchor|\$defs|definitions)$/;

/** One OpenAPI schema, without its subschemas, as JSON Schema 2020-12 for a request. */
export function toJsonSchema(given: JsonObject, keyword: string | undefined, note: Note): JsonObject {
  let schema = withExamples(given);
  for (const step of [
    withKnownTypes,
    withNumericBounds,
    withSafeBounds,
    withPrefixItems,
    withRequiredList,
    withValidPattern,
  ]) {
    schema = step(schema, note);
  }
  if ('nullable' in schema) note('`nullable` becomes a type that includes null.');
  return withoutNullable(schema, keyword);
}

/** Comes before the subschemas are read, so that nothing is pulled in for a part that is left out. */
export function withoutUnsent(given: JsonObject, readOnly: readonly string[], note: Note): JsonObject {
  const keys = Object.keys(given);
  const dropped = keys.filter((key) => DROPPED.test(key));
  if (dropped.length > 0) {
    note("Keywords for OpenAPI's own tooling, such as `x-…`, `xml` and `discriminator`, are dropped.");
  }
  // YAML makes null of a keyword with nothing after it.
  const blank = keys.filter((key) => given[key] === null && key !== 'default' && key !== 'const');
  return withoutReadOnly(withoutKeywords(given, [...dropped, ...blank]), readOnly, note);
}

function withKnownTypes(given: JsonObject, note: Note): JsonObject {
  // YAML makes a value of the type name in [string, null].
  const isUnquoted = isArray(given.type) && given.type.includes(null);
  const schema = isUnquoted ? withKeywords(given, { type: asArray(given.type).map((type) => type ?? 'null') }) : given;
  const written = typesOf(schema);
  const types = written.map((type) => knownType(type, note));
  if (types.every((type, index) => type === written[index])) return schema;
  // Keeping the rest of a list would refuse the values of the unknown type.
  const known = types.every((type) => type !== undefined) ? [...new Set(types)] : [];
  return withKeywords(schema, { type: known.length > 1 ? known : known[0] });
}

function knownType(written: string, note: Note): string | undefined {
  const type = written === 'file' ? 'string' : JSON_TYPES.find((known) => known === written.toLowerCase());
  if (!type) note(`The type \`${written}\` is dropped: JSON Schema has no such type.`, { omitted: [] });
  else if (type !== written) note(`The type \`${written}\` becomes \`${type}\`.`);
  return type;
}

function withNumericBounds(given: JsonObject, note: Note): JsonObject {
  let schema = given;
  for (const [flag, bound] of [
    ['exclusiveMinimum', 'minimum'],
    ['exclusiveMaximum', 'maximum'],
  ] as const) {
    if (typeof schema[flag] !== 'boolean') continue;
    note(`\`${flag}\` holds the bound itself, as JSON Schema 2020-12 has it.`);
    schema = withKeywords(schema, schema[flag] ? { [flag]: schema[bound], [bound]: undefined } : { [flag]: undefined });
  }
  return schema;
}

/** Generators write the range of int64 on every id, and the API refuses a number that large. */
function withSafeBounds(schema: JsonObject, note: Note): JsonObject {
  const unsafe = [
    'minimum',
    'maximum',
    'exclusiveMinimum',
    'exclusiveMaximum',
    'maxLength',
    'maxItems',
    'maxProperties',
  ].filter((keyword) => isNumeric(schema[keyword]) && Math.abs(Number(schema[keyword])) > Number.MAX_SAFE_INTEGER);
  if (unsafe.length > 0) note('A bound beyond 2^53 is dropped, since the API may refuse it.');
  return withoutKeywords(schema, unsafe);
}

function withPrefixItems(schema: JsonObject, note: Note): JsonObject {
  if (!isArray(schema.items)) return schema;
  note('A list under `items` becomes `prefixItems`.');
  const prefixItems = schema.items.length > 0 ? schema.items : undefined;
  return withKeywords(schema, { prefixItems, items: schema.additionalItems, additionalItems: undefined });
}

function withRequiredList(schema: JsonObject, note: Note): JsonObject {
  if (!('required' in schema)) return schema;
  if (!isArray(schema.required)) note('A `required` that is not a list of names is dropped.', { omitted: [] });
  const names = [...new Set(asArray(schema.required).filter((name) => typeof name === 'string'))];
  return withKeywords(schema, { required: names.length > 0 ? names : undefined });
}

/** APIs written in Java or Python publish patterns that only those languages can read. */
function withValidPattern(schema: JsonObject, note: Note): JsonObject {
  const pattern = asString(schema.pattern);
  try {
    compilePattern(pattern ?? '');
    return schema;
  } catch {
    note('A `pattern` that is not a JavaScript regular expression moves into the description.');
    const description = [asString(schema.description), `Must match ${pattern}`].filter(Boolean).join(' ');
    return withKeywords(schema, { pattern: undefined, description });
  }
}
