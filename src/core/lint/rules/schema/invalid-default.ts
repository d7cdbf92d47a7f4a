import { SOURCES } from '../../../claude/sources';
import { asArray, equalJson, isNumeric, type Json, type JsonObject } from '../../../document/json';
import { remove, set } from '../../../document/operations';
import { describeTypes, describeValues, quote } from '../../../schema/describe';
import { fitsDeclaredType } from '../../../schema/keywords';
import { typesOf } from '../../../schema/walk';
import { nodesWith } from '../../context';
import { unquoted } from '../../fixed-shapes';
import { safeFix, suggestion } from '../../fixes';
import type { Remark, ToolRule } from '../../rule';
import { toolTaking } from '../examples';

const slot = { type: 'string', enum: ['morning', 'afternoon'] };

export const invalidDefault: ToolRule = {
  id: 'invalid-default',
  scope: 'tool',
  severity: 'warning',
  title: 'A default is not a valid value',
  reason:
    'Claude often sends the default that it reads, and that input then fails the schema. A default of null is left alone, as generators write it to mean "no value".',
  alsoReads: 'input_schema',
  source: SOURCES.jsonSchema,
  examples: {
    bad: toolTaking({ slot: { ...slot, default: 'evening' } }),
    good: toolTaking({ slot: { ...slot, default: 'morning' } }),
  },
  check(context) {
    const remarks: Remark[] = [];
    for (const node of nodesWith(context, 'default')) {
      const value = node.schema.default;
      const breach = value === undefined || value === null ? undefined : breachOf(value, node.schema);
      if (!breach) continue;
      const path = [...node.path, 'default'];
      const fixes = [suggestion('Remove the default', remove(path))];
      const meant = unquoted(value);
      if (meant !== undefined && !breachOf(meant, node.schema)) {
        fixes.unshift(safeFix('Remove the quotes', set(path, meant)));
      }
      remarks.push({ path, message: `The default ${quote(value)} is not ${breach}.`, fixes });
    }
    return remarks;
  },
};

/** What the value should have been. */
function breachOf(value: Json, schema: JsonObject): string | undefined {
  const allowed = schema.const === undefined ? asArray(schema.enum) : [schema.const];
  if (allowed.length > 0 && !allowed.some((option) => equalJson(option, value))) return describeValues(allowed);
  if (!fitsDeclaredType(value, schema)) return describeTypes(typesOf(schema));
  if (!isNumeric(value)) return undefined;
  const { minimum, maximum, exclusiveMinimum, exclusiveMaximum } = schema;
  if (isNumeric(minimum) && value < minimum) return `at least ${minimum}`;
  if (isNumeric(maximum) && value > maximum) return `at most ${maximum}`;
  if (isNumeric(exclusiveMinimum) && value <= exclusiveMinimum) return `above ${exclusiveMinimum}`;
  if (isNumeric(exclusiveMaximum) && value >= exclusiveMaximum) return `below ${exclusiveMaximum}`;
  return undefined;
}
