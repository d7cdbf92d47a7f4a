import { SOURCES } from '../../../claude/sources';
import type { JsonObject } from '../../../document/json';
import { asString, isObject } from '../../../document/json';
import { memoize } from '../../../memoize';
import { toolContext } from '../../context';
import type { McpRule, Remark } from '../../rule';
import { toolWith } from '../examples';
import { badPattern } from '../schema/bad-pattern';
import { danglingRef } from '../schema/dangling-ref';
import { invalidSchema } from '../schema/invalid-schema';
import { misspeltKeyword } from '../schema/misspelt-keyword';
import { oldDraft } from '../schema/old-draft';
import { requiredMissing } from '../schema/required-missing';
import { schemaType } from '../schema/schema-type';

const FIELD = 'outputSchema';
const SHARED_RULES = [invalidSchema, schemaType, danglingRef, badPattern, requiredMissing, misspeltKeyword];

const asInput = memoize((schema: JsonObject) => toolContext({ input_schema: schema }));
const returning = (depot: JsonObject): JsonObject => toolWith({ [FIELD]: { type: 'object', properties: { depot } } });

export const outputSchema: McpRule = {
  id: 'output-schema',
  scope: 'mcp',
  severity: 'warning',
  title: 'The output schema is faulty',
  reason:
    "Clients check each result against outputSchema, so one that does not compile fails every call. Those that follow the 2025 protocol refuse the server's whole list unless its type is object. An older draft's label is only a hint: version 1 of the TypeScript SDK writes it, and the one report of harm may be out of date.",
  source: SOURCES.mcpTools,
  examples: { bad: returning({ type: 'str' }), good: returning({ type: 'string' }) },
  check(_context, model, { [FIELD]: schema }) {
    if (schema === undefined) return [];
    if (!isObject(schema)) return [{ path: [FIELD], message: 'outputSchema must be an object, or be left out.' }];

    // Clients honour the label, unlike the API.
    const isOlderDraft = /draft-0\d/.test(asString(schema.$schema) ?? '');
    const remarks = [...SHARED_RULES, ...(isOlderDraft ? [] : [oldDraft])]
      .flatMap((rule) => rule.check(asInput(schema), model))
      .map(
        ({ path, message }): Remark => ({
          path: [FIELD, ...path.slice(1)],
          message: `In the output schema: ${message}`,
        }),
      );
    if (isOlderDraft) {
      const message =
        "By one report, an older draft's label here kept Claude Desktop from calling the tool. That may be mended.";
      remarks.push({ path: [FIELD, '$schema'], message, severity: 'hint' });
    }
    if (schema.type === 'object') return remarks;
    const message = 'Clients of the 2025 protocol refuse the whole list unless outputSchema has "type": "object".';
    return [{ path: schema.type === undefined ? [FIELD] : [FIELD, 'type'], message }, ...remarks];
  },
};
