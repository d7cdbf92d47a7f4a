import { asArray, asObject, entriesOf, type Json, type JsonObject } from '../document/json';
import { rewriteSchemas, withKeywords } from '../schema/rewrite';
import { schemaNodes, typesOf } from '../schema/walk';
import { listOf } from '../words';
import type { Note } from './types';

const REFUSED_AT_ROOT = ['oneOf', 'anyOf', 'allOf', 'enum', 'not'];
const STRICT_FORMATS = /^(date-time|time|date|duration|email|hostname|ipv4|ipv6|uuid)$/;
const REFUSED_WHEN_STRICT =
  /^(allOf|oneOf|not|if|then|else|dependent(Required|Schemas)|patternProperties|propertyNames|unevaluated\w+|(min|max)(Properties|Contains)|contains|uniqueItems|prefixItems)$/;

/** A function as both of OpenAI's APIs take it. What they would refuse is mended where that keeps the meaning. */
export function functionForOpenAi({ name, description, input_schema, strict }: JsonObject, note: Note): JsonObject {
  const refused = REFUSED_AT_ROOT.filter((keyword) => asObject(input_schema)?.[keyword] !== undefined);
  if (refused.length > 0) note(`OpenAI would refuse the schema: it takes no \`${refused[0]}\` at the root.`);
  const parameters = withItems(input_schema, note);
  const obstacles =
    strict === true ? new Set(schemaNodes(parameters).flatMap(({ schema }) => strictNeeds(schema))) : [];
  const needs = [...obstacles];
  if (needs.length > 0) note(`\`strict\` is dropped: OpenAI takes it only when ${listOf(needs)}.`);
  return { name, description, parameters, strict: needs.length > 0 ? undefined : strict };
}

const lacksItems = (schema: JsonObject): boolean => schema.items === undefined && typesOf(schema).includes('array');

function withItems(root: Json | undefined, note: Note): Json | undefined {
  if (!root || !schemaNodes(root).some(({ schema }) => lacksItems(schema))) return root;
  note('An array without `items` gets `"items": {}`, which allows the same: OpenAI refuses it otherwise.');
  return rewriteSchemas(root, (schema) => (lacksItems(schema) ? withKeywords(schema, { items: {} }) : schema));
}

/** What OpenAI's strict mode asks for, and this schema does not do. */
function strictNeeds(schema: JsonObject): string[] {
  const needs = Object.keys(schema).flatMap((key) => (REFUSED_WHEN_STRICT.test(key) ? `there is no \`${key}\`` : []));
  const { format, required, properties, additionalProperties } = schema;
  if (typeof format === 'string' && !STRICT_FORMATS.test(format)) needs.push(`no \`format\` is \`${format}\``);
  const members = [...entriesOf(properties).map(([, each]) => each), schema.items, ...asArray(schema.anyOf)];
  const isTyped = ['type', 'enum', 'const', '$ref', 'anyOf', 'oneOf', 'allOf'].some((key) => key in schema);
  if (!isTyped || members.includes(true)) {
    needs.push('every value has a type');
  }
  if (typesOf(schema).includes('object')) {
    const names = new Set(asArray(required));
    if (additionalProperties !== false) needs.push('every object is closed');
    if (entriesOf(properties).some(([key]) => !names.has(key))) needs.push('every parameter is required');
  }
  return needs;
}
