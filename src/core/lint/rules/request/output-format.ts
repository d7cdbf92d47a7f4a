import { OUTPUT_FORMAT_PATHS } from '../../../claude/request-fields';
import { SOURCES } from '../../../claude/sources';
import { isObject, type JsonObject, type Path, valueAt } from '../../../document/json';
import { toolContext } from '../../context';
import type { RequestRule } from '../../rule';
import { danglingRef } from '../schema/dangling-ref';
import { invalidSchema } from '../schema/invalid-schema';
import { oldDraft } from '../schema/old-draft';
import { schemaType } from '../schema/schema-type';
import { STRICT_RULES } from '../strict';
import { strictSize } from '../strict/strict-size';

const SHARED_RULES = [invalidSchema, oldDraft, schemaType, danglingRef, ...STRICT_RULES, strictSize];

const withFormat = (schema: JsonObject): JsonObject => ({ output_config: { format: { type: 'json_schema', schema } } });
const answer = { type: 'object', properties: { depot: { type: 'string' } }, required: ['depot'] };

export const outputFormat: RequestRule = {
  id: 'output-format',
  scope: 'request',
  severity: 'error',
  title: 'The output format breaks a rule of strict',
  reason:
    'The schema of a structured output is compiled like that of a strict tool, and the same rules apply, under output_config or the older output_format.',
  source: SOURCES.schemaRules,
  examples: { bad: withFormat(answer), good: withFormat({ ...answer, additionalProperties: false }) },
  check: ({ body, model }) =>
    OUTPUT_FORMAT_PATHS.flatMap((formatPath) => {
      const schemaPath = [...formatPath, 'schema'];
      const schema = valueAt(body, schemaPath);
      if (!isObject(schema)) return [];
      const context = toolContext({ strict: true, input_schema: schema });
      const moved = <Located extends { readonly path: Path }>(item: Located): Located => ({
        ...item,
        path: [...schemaPath, ...item.path.slice(1)],
      });
      return SHARED_RULES.flatMap((rule) =>
        rule.check(context, model).map(({ message, severity = rule.severity, fixes = [], path }) =>
          moved({
            path,
            severity,
            message: message.replace('Strict tools', 'Output formats').replace('a strict tool', 'an output format'),
            // An output format is strict whatever one does.
            fixes: rule === strictSize ? [] : fixes.map((fix) => ({ ...fix, operations: fix.operations.map(moved) })),
          }),
        ),
      );
    }),
};
