import { SOURCES } from '../../../claude/sources';
import { entriesOf, valueAt } from '../../../document/json';
import { set } from '../../../document/operations';
import { safeFix } from '../../fixes';
import type { McpRule } from '../../rule';
import { toolTaking } from '../examples';

export const booleanProperty: McpRule = {
  id: 'boolean-property',
  scope: 'mcp',
  severity: 'warning',
  title: "A parameter's schema is true or false",
  reason:
    'JSON Schema allows it, and Rust and Go servers write true for a value of any type. Clients on version 1 of the TypeScript SDK then refuse the whole list, so every tool of the server is lost.',
  source: SOURCES.booleanPropertyReport,
  examples: { bad: toolTaking({ reading: true }), good: toolTaking({ reading: { type: 'number' } }) },
  check: ({ tool }, _model, { outputSchema }) =>
    entriesOf({ input_schema: tool.input_schema, outputSchema }).flatMap(([field, schema]) =>
      entriesOf(valueAt(schema, ['properties']))
        .filter(([, property]) => typeof property === 'boolean')
        .map(([name, allows]) => {
          const path = [field, 'properties', name];
          const fix = safeFix('Write it as an object', set(path, allows ? {} : { not: {} }));
          return {
            path,
            message: `Many MCP clients refuse the server's whole list when a property's schema is ${allows ? 'true' : 'false'}.`,
            fixes: field === 'input_schema' ? [fix] : [],
          };
        }),
    ),
};
