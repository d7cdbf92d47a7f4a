import { SOURCES } from '../../../claude/sources';
import { isObject } from '../../../document/json';
import { set } from '../../../document/operations';
import { quote } from '../../../schema/describe';
import { withoutKeywords } from '../../../schema/rewrite';
import { typesOf } from '../../../schema/walk';
import { safeFix, suggestion } from '../../fixes';
import type { ToolRule } from '../../rule';
import { toolWith } from '../examples';

const path = ['input_schema'];

export const schemaRoot: ToolRule = {
  id: 'schema-root',
  scope: 'tool',
  severity: 'error',
  title: 'The schema is not an object schema',
  reason: 'input_schema is required, and its type must be exactly "object", even for a tool with no parameters.',
  source: SOURCES.sdkTypes,
  examples: { bad: toolWith({ input_schema: { properties: {} } }), good: toolWith() },
  check({ tool, isCustom }, { host }) {
    const schema = tool.input_schema;
    if (!isCustom || (isObject(schema) && schema.type === 'object')) return [];
    if (!isObject(schema)) {
      const isMisnamed = ['inputSchema', 'parameters', 'schema'].some((key) => key in tool);
      const fixes = schema || isMisnamed ? [] : [suggestion('Add an empty schema', set(path, { type: 'object' }))];
      return schema === undefined
        ? [{ path: [], message: 'The tool needs an input_schema, even if it has no parameters.', fixes }]
        : [{ path, message: `input_schema must be an object, not ${quote(schema)}.`, fixes }];
    }

    const setType = safeFix('Set the type to object', set([...path, 'type'], 'object', ['$schema']));
    if (schema.type === undefined) {
      // Claude Code makes one object of the branches, though other MCP clients still want the type.
      const isFlattened = host.id === 'claude-code' && (schema.anyOf ?? schema.oneOf ?? schema.allOf);
      const message = 'The schema needs "type": "object".';
      return [{ path, message, fixes: [setType], ...(isFlattened && { severity: 'warning' }) }];
    }
    const meansObject = typesOf(schema).some((type) => /^(object|dict)$/i.test(type));
    const wrapped = {
      type: 'object',
      properties: { value: withoutKeywords(schema, ['$defs']) },
      required: ['value'],
      $defs: schema.$defs,
    };
    const fix = meansObject ? setType : suggestion('Make it a parameter', set(path, wrapped));
    const message = `The schema's type must be "object", not ${quote(schema.type)}.`;
    return [{ path: [...path, 'type'], message, fixes: [fix] }];
  },
};
