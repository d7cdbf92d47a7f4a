import { SOURCES } from '../../../claude/sources';
import { TOOL_FIELDS } from '../../../claude/tool-fields';
import { closest, isSameWord } from '../../../closest';
import {
  asArray,
  asObject,
  asString,
  entriesOf,
  equalJson,
  isArray,
  isObject,
  type Json,
} from '../../../document/json';
import { remove, rename, set } from '../../../document/operations';
import { quote } from '../../../schema/describe';
import { safeFix, suggestion } from '../../fixes';
import type { Remark, ToolContext, ToolRule } from '../../rule';
import { toolWith } from '../examples';

const OTHER_NAMES: ReadonlyMap<string, string> = new Map([
  ['parameters', 'input_schema'],
  ['schema', 'input_schema'],
  ['examples', 'input_examples'],
]);
const SCHEMA_KEYWORDS = ['properties', 'required', 'additionalProperties', '$defs'];

export const unknownField: ToolRule = {
  id: 'unknown-field',
  scope: 'tool',
  severity: 'error',
  title: 'The tool has a field that the API does not take',
  reason:
    'The tool object is closed, so any other field gives "Extra inputs are not permitted". That includes MCP\'s title, annotations and outputSchema, and options that belong to another type or version of tool.',
  source: SOURCES.sdkTypes,
  examples: {
    bad: { name: 'track_parcel', inputSchema: { type: 'object' }, annotations: { readOnlyHint: true } },
    good: toolWith(),
  },
  check(context) {
    const { tool, isCustom, builtin } = context;
    const fields = isCustom ? TOOL_FIELDS : builtin?.fields;
    if (!fields) return [];
    return Object.keys(tool)
      .filter((key) => !Object.hasOwn(fields, key) && key !== 'type' && !(key === 'name' && builtin?.name))
      .map((key) => remarkOn(key, Object.keys(fields), context));
  },
};

function holdsList(value: Json | undefined): boolean {
  return isArray(value) ? value.some(isObject) : entriesOf(value).some(([, inner]) => asArray(inner).some(isObject));
}

function remarkOn(key: string, fields: readonly string[], { tool, builtin }: ToolContext): Remark {
  const path = [key];
  const removal = suggestion('Remove it', remove(path));
  if (key === 'allowed_callers' && builtin?.reserves && equalJson(tool.allowed_callers, ['direct'])) {
    const message = 'The docs allow this on a toolset and the SDK does not. It is the default, so leave it out.';
    return { path, message, severity: 'warning', fixes: [safeFix('Remove it', remove(path))] };
  }

  // Removing the only thing of worth in a pasted request or reply would leave nothing.
  if (tool.name === undefined && tool.input_schema === undefined && !builtin && holdsList(tool[key])) {
    return { path, message: `This is not one tool: ${quote(key)} holds a list. Import it instead.` };
  }

  const meant = OTHER_NAMES.get(key) ?? closest(key, fields);
  if (meant && fields.includes(meant) && !Object.hasOwn(tool, meant)) {
    const fix = (isSameWord(key, meant) || key === 'parameters' ? safeFix : suggestion)(
      `Rename to ${meant}`,
      rename(path, meant),
    );
    return { path, message: `The API calls this field ${meant}, not ${quote(key)}.`, fixes: [fix] };
  }
  const schema = asObject(tool.input_schema);
  if (schema && SCHEMA_KEYWORDS.includes(key) && !Object.hasOwn(schema, key)) {
    const fix = suggestion('Move it there', set(['input_schema', key], tool[key] ?? null), remove(path));
    return { path, message: `${key} belongs inside input_schema.`, fixes: [fix] };
  }
  const owner = builtin ? asString(tool.type) : 'A tool';
  return { path, message: `${owner} takes no field ${quote(key)}.`, fixes: [removal] };
}
