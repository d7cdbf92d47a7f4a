import {
  asArray,
  asObject,
  entriesOf,
  equalJson,
  isArray,
  isObject,
  type Json,
  type JsonObject,
  valueAt,
} from '../../document/json';
import { parseDocument } from '../../document/parse';
import { printCompact } from '../../document/print';
import { inheritSpelling } from '../../document/spelling';
import { fitsDeclaredType } from '../../schema/keywords';
import { inlineRef } from '../../schema/merge';
import { isObjectSchema } from './nodes';
import { isJsonText, isPairs, orNull } from './reshape';

/** An example input, carried over to a schema that Make strict has rewritten. */
export function conformExample(value: Json, given: Json | undefined, root: Json | undefined): Json {
  const schema = inlineRef(given, root);
  if (!schema || value === null) return value;
  if (schema.$ref !== undefined) return conformExample(value, schema, root);
  if (isArray(schema.anyOf)) {
    const branch = schema.anyOf.find((candidate) => couldHold(inlineRef(candidate, root) ?? {}, value));
    return conformExample(value, branch, root);
  }
  if (isJsonText(schema) && !isJsonString(value)) return printCompact(value);

  const list =
    isPairs(schema) && isObject(value) ? entriesOf(value).map(([key, item]) => ({ key, value: item })) : value;
  if (isArray(list)) return list.map((item) => conformExample(item, schema.items, root));
  if (!isObject(value) || schema.additionalProperties !== false) return value;

  const members = entriesOf(schema.properties).flatMap(([name, property]) => {
    const member = valueAt(value, [name]);
    if (member !== undefined) return [[name, conformExample(member, property, root)] as const];
    const isNullable = isObject(property) && equalJson(orNull(property), property);
    return isNullable && asArray(schema.required).includes(name) ? [[name, null] as const] : [];
  });
  return inheritSpelling(Object.fromEntries(members), value);
}

function isJsonString(value: Json): boolean {
  return typeof value === 'string' && !parseDocument(value).fault;
}

function couldHold(schema: JsonObject, value: Json): boolean {
  if (!isObject(value) || isJsonText(schema)) return isJsonText(schema) || fitsDeclaredType(value, schema);
  const declares = ([key, member]: [string, Json]): boolean => {
    const property = asObject(valueAt(schema.properties, [key]));
    return property !== undefined && (property.const === undefined || property.const === member);
  };
  return isPairs(schema) || (isObjectSchema(schema) && entriesOf(value).every(declares));
}
