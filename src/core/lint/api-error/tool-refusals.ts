import { API_LIMITS } from '../../claude/limits';
import {
  entriesOf,
  isArray,
  isNumeric,
  isObject,
  type Json,
  type JsonObject,
  type Path,
  valueAt,
} from '../../document/json';
import { typesOf } from '../../schema/walk';
import { modelContext, nodesWith, toolContext } from '../context';
import type { ToolRule } from '../rule';
import { badPattern } from '../rules/schema/bad-pattern';
import { danglingRef } from '../rules/schema/dangling-ref';
import { int64Maximum } from '../rules/schema/int64-maximum';
import { invalidSchema } from '../rules/schema/invalid-schema';
import { oldDraft } from '../rules/schema/old-draft';
import { propertyKey } from '../rules/schema/property-key';
import { rootCombinator } from '../rules/schema/root-combinator';
import { schemaDialect } from '../rules/schema/schema-dialect';
import { schemaRoot } from '../rules/schema/schema-root';
import { schemaType } from '../rules/schema/schema-type';
import { strictAnyValue } from '../rules/strict/strict-any-value';
import { strictEnum } from '../rules/strict/strict-enum';
import { strictOpenObject } from '../rules/strict/strict-open-object';
import { strictPattern } from '../rules/strict/strict-pattern';
import { strictRef } from '../rules/strict/strict-ref';

/** A way in which the API refuses one tool. */
export interface ToolRefusal {
  readonly pattern: RegExp;
  readonly explanation: string;
  /** Where a tool has this fault. `field` is what the error's path names in it, and `quoted` the pattern's groups. */
  faultIn(
    tool: JsonObject,
    clues: { field: Path; quoted: readonly string[]; tools: readonly JsonObject[] },
  ): Path | undefined;
  /** A tool that has one of these keywords may be refused so, although `faultIn` finds nothing. */
  readonly suspects?: readonly string[];
  /** Only a strict tool is refused so. */
  readonly needsStrict?: true;
}

/** What these rules find. `strict` is taken to be on, since it may have been added on the way to the API. */
const byRules =
  (...rules: readonly ToolRule[]) =>
  (tool: JsonObject): Path | undefined =>
    rules.flatMap((rule) => rule.check(toolContext({ ...tool, strict: true }), modelContext()))[0]?.path;

function keywordIn(tool: JsonObject, keyword: string, isMeant: (schema: JsonObject) => boolean): Path | undefined {
  const node = nodesWith(toolContext(tool), keyword).find(({ schema }) => isMeant(schema));
  return node && [...node.path, keyword];
}

/** A schema that names no type may be of any. */
function mayBeOfType(schema: JsonObject, type: string | undefined): boolean {
  const types: readonly string[] = typesOf(schema);
  return type === undefined || types.length === 0 || types.includes(type);
}

function flagPropertyIn(tool: JsonObject): Path | undefined {
  return toolContext(tool).nodes.flatMap(({ schema, path }) =>
    entriesOf(schema.properties).flatMap(([name, each]) =>
      typeof each === 'boolean' ? [[...path, 'properties', name]] : [],
    ),
  )[0];
}

function hasHugeNumber(value: Json | undefined): boolean {
  if (isNumeric(value)) return Math.abs(Number(value)) > Number.MAX_SAFE_INTEGER;
  return typeof value === 'object' && value !== null && Object.values(value).some(hasHugeNumber);
}

/** By the words that the API has for types. */
const IS_VALID: Readonly<Record<string, (value: Json) => boolean>> = {
  string: (value) => typeof value === 'string',
  boolean: (value) => typeof value === 'boolean',
  integer: Number.isInteger,
  list: isArray,
  array: isArray,
  dictionary: isObject,
  object: isObject,
};

const nameIf = (isAtFault: boolean): Path | undefined => (isAtFault ? ['name'] : undefined);

/** The first that matches is taken, so the general ones come last. */
export const TOOL_REFUSALS: readonly ToolRefusal[] = [
  {
    pattern: /Value '([^']*)' at '[^']*toolSpec\.name'/,
    explanation: `Converse takes a name of 1 to ${API_LIMITS.portableNameLength} letters, digits, _ and -.`,
    faultIn: ({ name }, { quoted }) => nameIf(name === quoted[0]),
  },
  {
    pattern: /\.name'?: String should have at most (\d+)/,
    explanation: 'The name is too long. An MCP client adds a prefix of its own, which counts.',
    faultIn: ({ name }, { quoted: [length] }) => nameIf(typeof name === 'string' && name.length > Number(length)),
  },
  {
    pattern: /\.name'?: (?:String should|string does not|string too)\D*(?:\d+-\d+\D*1,)?(\d+)?/,
    explanation:
      'A name has letters, digits, _ and - only, up to the length in the message. An MCP client adds a prefix of its own, which counts.',
    faultIn: ({ name }, { quoted: [length] }) =>
      nameIf(
        typeof name !== 'string' || !/^[\w-]+$/.test(name) || name.length > Number(length ?? API_LIMITS.nameLength),
      ),
  },
  {
    pattern: /Tool names must be unique|The tool (\S+) is already defined/i,
    explanation: 'Two tools have the same name. Anthropic-defined tools count too.',
    faultIn: (tool, { quoted: [name = tool.name], tools }) =>
      nameIf(name !== undefined && tool.name === name && tools.find((other) => other.name === name) !== tool),
  },
  {
    pattern: /toolSpec\.description\b.*(?:length|valid min)/,
    explanation: 'Converse refuses an empty description. Write one, or leave the field out.',
    faultIn: ({ description }) => (description ? undefined : ['description']),
  },
  {
    pattern: /Property keys should match/,
    explanation: `A top-level parameter name has 1 to ${API_LIMITS.propertyKeyLength} letters, digits, _, . and -.`,
    faultIn: byRules(propertyKey),
  },
  {
    pattern: /at the top level/,
    explanation: 'A schema cannot have oneOf, anyOf or allOf at its root. They are fine inside a parameter.',
    faultIn: byRules(rootCombinator),
  },
  {
    pattern: /input_schema(?:\.type)?: (?:Field required|Input should be|Input does not match)|json\.type must be/,
    explanation: 'A tool needs an input_schema that is an object with "type": "object".',
    faultIn: byRules(schemaRoot),
  },
  {
    pattern: /JSON schema is invalid|json schema definition at .* is invalid/,
    explanation:
      'The schema is not JSON Schema 2020-12. Common causes are a list in items, a boolean required or exclusiveMinimum, and type names such as float.',
    faultIn: byRules(oldDraft, schemaType, invalidSchema, schemaDialect, badPattern, danglingRef),
  },
  {
    pattern: /int too big to convert/,
    explanation: 'A number in the schema is too large, usually the bound of a 64-bit integer. Remove it.',
    faultIn: (tool) => byRules(int64Maximum)(tool) ?? (hasHugeNumber(tool.input_schema) ? ['input_schema'] : undefined),
  },
  {
    pattern: /format '([^']+)' is not supported/,
    explanation: 'Strict takes ten formats only. Say this one in the description.',
    faultIn: (tool, { quoted }) => keywordIn(tool, 'format', ({ format }) => format === quoted[0]),
    needsStrict: true,
  },
  {
    pattern: /property 'properties' is not supported/,
    explanation: 'Strict needs a type for every parameter, and refuses one whose schema is true or false.',
    faultIn: flagPropertyIn,
    needsStrict: true,
  },
  {
    pattern: /Empty schema|Schema type is missing/,
    explanation: 'Strict needs a type for every value. Give it one, or switch strict off.',
    faultIn: byRules(strictAnyValue),
    needsStrict: true,
  },
  {
    pattern: /additionalProperties.*(?:set to false|not supported)/,
    explanation: 'Strict needs "additionalProperties": false on every object, at any depth.',
    faultIn: byRules(strictOpenObject),
    needsStrict: true,
  },
  {
    pattern:
      /(?:For '(\w+)' type, )?(?:propert(?:y|ies) '?([\w$]+)'?(?:, \w+)*|'(\w+)'(?: values other than 0 or 1)?) (?:is|are) not supported/,
    explanation: 'Strict does not take this keyword. Say the constraint in the description, or switch strict off.',
    faultIn(tool, { quoted: [type, listed, alone] }) {
      const keyword = listed ?? alone ?? '';
      const isTaken = ({ minItems }: JsonObject): boolean => keyword === 'minItems' && Number(minItems) <= 1;
      return keywordIn(tool, keyword, (schema) => mayBeOfType(schema, type) && !isTaken(schema));
    },
    needsStrict: true,
  },
  {
    pattern: /Circular (?:reference|\$ref) detected/,
    explanation: 'A schema that refers to itself cannot be strict, or be called from code.',
    faultIn: byRules(strictRef),
  },
  {
    pattern: /Enum value .* does not match declared type/,
    explanation: 'Strict refuses enum beside a list of types. Drop the type, or use anyOf.',
    faultIn: byRules(strictEnum),
    suspects: ['enum'],
    needsStrict: true,
  },
  {
    pattern: /Unsupported regex feature/,
    explanation: 'Strict takes no lookaround, backreference, \\b or large repeat in a pattern.',
    faultIn: byRules(strictPattern),
    suspects: ['pattern'],
    needsStrict: true,
  },
  {
    pattern: /does not support tool types?: ['"]?(\w+)|Input tag '(\w+)' found/,
    explanation: 'This model, host or beta header does not have a tool of this type.',
    faultIn: ({ type }, { quoted }) => (type !== undefined && type === (quoted[0] ?? quoted[1]) ? ['type'] : undefined),
  },
  {
    pattern: /(?:Tool '([^']+)' )?cannot have both defer_loading/,
    explanation: 'A deferred tool cannot carry cache_control. Move the breakpoint to a tool that is loaded.',
    faultIn: (tool, { quoted: [name = tool.name] }) =>
      tool.name === name && tool.defer_loading && tool.cache_control ? ['cache_control'] : undefined,
  },
  {
    pattern: /does not support strict tools/,
    explanation: 'This model does not take strict. Switch it off, or use a newer model.',
    faultIn: ({ strict }) => (strict ? ['strict'] : undefined),
  },
  {
    pattern: /Example at index \d+ is invalid/,
    explanation: "Each of input_examples must be valid against the tool's schema.",
    faultIn: ({ input_examples }, { field }) => (input_examples ? field : undefined),
  },
  {
    pattern: /Input should be (?:an? (?:valid )?(\w+)|('.*'))/,
    explanation: 'This field does not take such a value. The message says what it takes.',
    faultIn(tool, { field, quoted: [type = '', choices] }) {
      const value = field.length > 0 ? valueAt(tool, field) : undefined;
      if (value === undefined) return undefined;
      const fits = choices ? typeof value === 'string' && choices.includes(`'${value}'`) : IS_VALID[type]?.(value);
      return fits ? undefined : field;
    },
  },
  {
    pattern: /Input should be (?:greater|less) than/,
    explanation: 'This number is out of range. The message gives the limit.',
    faultIn: (tool, { field }) => (isNumeric(valueAt(tool, field)) ? field : undefined),
  },
  {
    pattern: /Extra inputs are not permitted|extraneous key \[(\w+)\]/,
    explanation:
      'The endpoint does not know this field. It is misspelt, belongs to another provider, or is newer than the host.',
    faultIn(tool, { field, quoted: [key] }) {
      const path = key ? [...field, key] : field;
      return path.length > 0 && valueAt(tool, path) !== undefined ? path : undefined;
    },
  },
  {
    pattern: /Field required/,
    explanation: 'The API needs this field, and it is missing.',
    faultIn: (tool, { field }) => (field.length > 0 && valueAt(tool, field) === undefined ? field : undefined),
  },
];
