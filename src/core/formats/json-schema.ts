import { legalToolName } from '../claude/names';
import {
  asObject,
  asString,
  isArray,
  isObject,
  type Json,
  type JsonObject,
  type Path,
  valueAt,
} from '../document/json';
import { resolveRef } from '../schema/refs';
import { withKeywords } from '../schema/rewrite';
import { ImportError } from './import-error';
import { readingOf, readNoting } from './reading';
import { slotsOf } from './slots';
import type { DocumentFormat, Located, Note, ReadingLoss, Slot } from './types';

/** Where Claude and OpenAI keep the schema of a structured output. */
const HOLDERS: readonly Path[] = [
  [],
  ['format'],
  ['output_config', 'format'],
  ['json_schema'],
  ['response_format', 'json_schema'],
];

export const jsonSchema: DocumentFormat = {
  id: 'json-schema',
  label: 'JSON Schema',
  takesAnything: true,
  suits: (_, tools) => tools.length > 0 && tools.every(isSchema),
  read(part, { toolName }) {
    const losses: ReadingLoss[] = [];
    const read = (slot: Slot): Located[] =>
      readNoting(slot.path, losses, (note) => readSchemaTool(slot, toolName, note));
    return readingOf(slotsOf(part).flatMap(read), losses);
  },
};

function isSchema(value: Json): boolean {
  if (!isObject(value)) return false;
  if (holderPath(value)) return true;
  const isDeclared = /json-schema\.org/.test(asString(value.$schema) ?? '');
  const hasBody = isObject(value.properties) || isObject(value.$defs) || isObject(value.definitions);
  return (
    isDeclared || hasBody || value.type === 'object' || ['anyOf', 'oneOf', 'allOf'].some((key) => isArray(value[key]))
  );
}

function holderPath(value: Json): Path | undefined {
  return HOLDERS.find((path) => isObject(valueAt(value, [...path, 'schema'])));
}

/** A tool whose parameters are the schema. It is called `fallbackName` if the schema has no title. */
function readSchemaTool({ value, path }: Slot, fallbackName: string, note: Note): Located {
  if (!isObject(value)) throw new ImportError('A schema for a tool must be an object.');
  const holderAt = holderPath(value);
  const holder = asObject(holderAt && valueAt(value, holderAt));
  const schema = asObject(holder?.schema) ?? value;
  const given = asString(holder?.name) ?? asString(schema.title);
  if (!given) note('A schema without a title gives no name, so the tool has a stand-in.');

  const description = asString(holder?.description) ?? asString(schema.description);
  const definition = {
    name: legalToolName(given || fallbackName),
    ...(description !== undefined && { description }),
    ...(holder?.strict === true && { strict: true }),
    input_schema: withObjectType(schema, note),
  };
  return { definition, origin: { path, fields: { input_schema: holderAt ? [...holderAt, 'schema'] : [] } } };
}

function withObjectType(schema: JsonObject, note: Note): JsonObject {
  const describesObject = isObject(schema.properties) || asObject(resolveRef(schema, schema.$ref))?.type === 'object';
  if ('type' in schema || !describesObject) return schema;
  note('`"type": "object"` is added at the root, where Claude needs it.');
  return withKeywords(schema, { type: 'object' });
}
