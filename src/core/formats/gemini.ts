import {
  asArray,
  asObject,
  asString,
  entriesOf,
  isArray,
  isObject,
  type Json,
  type JsonObject,
  type Path,
} from '../document/json';
import { inheritSpelling } from '../document/spelling';
import { mapSubschemas, withExamples, withKeywords, withoutNullable } from '../schema/rewrite';
import { typesOf } from '../schema/walk';
import type { RequestSettings } from '../workspace/workspace';
import { adoptTool, leaveOut } from './adopt';
import { exportFor, type Target } from './emit';
import { readMessages, textOf } from './messages';
import { isNumber, isOneOf, type Picker } from './picker';
import { GROUP_KEYS } from './slots';
import type { ListFormat, Note } from './types';

/** These hold plain JSON Schema. `parameters` holds Gemini's own dialect. */
const JSON_SCHEMA_KEYS = ['parametersJsonSchema', 'parameters_json_schema'];
const FUNCTION_KEYS = ['name', 'description', 'parameters', ...JSON_SCHEMA_KEYS];
const HOSTED_TOOL =
  /^(google_?(search|maps)|code_?execution|url_?context|file_?search|computer_?use|retrieval|enterprise_?web|mcp_?servers|\w+ai_?search)/i;
const SNAKE_CASE_KEYWORD = /^(any_of|(min|max)_(items|length|properties)|additional_properties|property_ordering)$/;
/** Protocol buffers write 64-bit integers as text. */
const COUNT_KEYWORD = /^(min|max)(Items|Length|Properties)$/;
const MODES = { AUTO: 'auto', ANY: 'any', NONE: 'none' } as const;

export const gemini: ListFormat = {
  id: 'gemini',
  label: 'Gemini',
  hasPlainFunctions: true,
  claims: ({ tools }) => isObject(tools) && GROUP_KEYS.some((key) => isArray(tools[key])),
  recognises: (tool) =>
    [...JSON_SCHEMA_KEYS, ...GROUP_KEYS].some((key) => key in tool) ||
    asObject(tool.parameters)?.type === 'OBJECT' ||
    (!('name' in tool) && Object.keys(tool).some((key) => HOSTED_TOOL.test(key))),
  ungroup(entry, note) {
    // An entry without a name holds functions, hosted tools, or both. Gemini adds new kinds of those all the time.
    const key = GROUP_KEYS.find((each) => isArray(entry[each]));
    if (!key && FUNCTION_KEYS.some((each) => each in entry)) return undefined;
    for (const [name, value] of entriesOf(entry)) {
      if (name !== key && value !== null) leaveOut(`${name} tool`, note, [name]);
    }
    return { key: key ?? '', entries: asArray(key && entry[key]) };
  },
  readTool(tool, path, note) {
    const jsonSchemaKey = JSON_SCHEMA_KEYS.find((key) => tool[key] != null);
    const layout = jsonSchemaKey ? { schema: [jsonSchemaKey] } : { schema: ['parameters'], rewriteSchema: fromDialect };
    return adoptTool(tool, path, { ...layout, schemaIsOptional: true }, note);
  },
  readRequest(body, note) {
    const instruction = body.take(...spelled(body, ['systemInstruction']));
    const maxTokens = body.takeIf(isNumber, ...spelled(body, ['generationConfig', 'maxOutputTokens']));
    const system = textOf(asObject(instruction)?.parts ?? instruction, note);
    return {
      settings: { system, maxTokens, ...readMode(body) },
      prompt: readMessages(body.take('contents'), note).prompt,
    };
  },
  writers: [
    {
      id: 'gemini',
      label: 'Gemini',
      summary: "The tools array for Gemini's generateContent.",
      fileName: 'gemini-tools.json',
      language: 'json',
      write: ({ tools }) => exportFor(GEMINI, tools),
    },
  ],
};

/** The API takes every field in camel case or in snake case. */
function spelled(body: Picker, keys: readonly string[]): Path {
  const path: string[] = [];
  for (const key of keys) {
    const snakeCase = key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
    path.push(body.peek(...path, snakeCase) === undefined ? key : snakeCase);
  }
  return path;
}

function readMode(body: Picker): Partial<RequestSettings> {
  const config = ['toolConfig', 'functionCallingConfig'];
  const mode = body.takeIf(isOneOf(['AUTO', 'ANY', 'NONE']), ...spelled(body, [...config, 'mode']));
  const allowedAt = spelled(body, [...config, 'allowedFunctionNames']);
  const [only, ...others] = asArray(body.peek(...allowedAt));
  if (mode !== 'ANY' || typeof only !== 'string' || others.length > 0) return { toolChoice: mode && MODES[mode] };
  body.take(...allowedAt);
  return { toolChoice: 'tool', forcedTool: only };
}

function fromDialect(given: Json, note: Note, keyword?: string): Json {
  const object = asObject(given);
  if (!object) return given;
  let schema = mapSubschemas(respelled(object), (child, holder) => fromDialect(child, note, holder));
  if ('nullable' in schema) note('`nullable` becomes a type that includes null.');
  if ('propertyOrdering' in schema) note('`propertyOrdering` is dropped: JSON Schema has no such keyword.');
  const type = asString(schema.type)?.toLowerCase();
  if (type && type !== schema.type) note("Gemini's type names are written in lower case.");

  schema = withKeywords(schema, {
    ...(type && { type: type === 'type_unspecified' ? undefined : type }),
    ...(schema.format === 'enum' && { format: undefined }),
    propertyOrdering: undefined,
  });
  return withoutNullable(withExamples(withNumericEnum(schema, note)), keyword);
}

function respelled(schema: JsonObject): JsonObject {
  const entries = Object.entries(schema).flatMap(([written, value]): [string, Json | undefined][] => {
    const key = SNAKE_CASE_KEYWORD.test(written)
      ? written.replace(/_(.)/, (_, letter: string) => letter.toUpperCase())
      : written;
    // The Python SDK dumps every field that was not set as null.
    if (value === null && key !== 'default' && key !== 'const') return [];
    // Python's protocol buffers keep clear of built-in names.
    if (key === 'type_' || key === 'format_') return [[key.slice(0, -1), value]];
    if (key === 'defs') return [['$defs', value]];
    if (key === 'ref' && typeof value === 'string') return [['$ref', value.replace(/^#\/defs\//, '#/$defs/')]];
    return [[key, COUNT_KEYWORD.test(key) && typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value]];
  });
  return inheritSpelling(Object.fromEntries(entries), schema);
}

/** Gemini's `enum` holds only text, even where the type is a number. */
function withNumericEnum(schema: JsonObject, note: Note): JsonObject {
  const isNumeric = typesOf(schema).some((type) => type === 'integer' || type === 'number');
  const isNumberAsText = (value: Json): boolean => typeof value === 'string' && /^-?\d{1,15}(\.\d+)?$/.test(value);
  if (!isNumeric || !isArray(schema.enum) || !schema.enum.every(isNumberAsText)) return schema;
  note('The `enum` of a numeric parameter holds numbers instead of text.');
  return withKeywords(schema, { enum: schema.enum.map(Number) });
}

const GEMINI: Target = {
  name: 'Gemini',
  names: {
    pattern: /^[A-Za-z_][\w.:-]{0,127}$/,
    rule: 'starts with a letter or `_`, and has up to 128 letters, digits, `_`, `.`, `:` and `-`',
  },
  mostTools: 512,
  // Unlike `parameters`, this field takes JSON Schema as it is.
  entries: ({ name, description, input_schema }) => [{ name, description, parametersJsonSchema: input_schema }],
  wrap: (functionDeclarations) => (functionDeclarations.length > 0 ? [{ functionDeclarations }] : []),
};
