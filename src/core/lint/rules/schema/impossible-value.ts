import { SOURCES } from '../../../claude/sources';
import { isArray, isNumeric } from '../../../document/json';
import { remove, set } from '../../../document/operations';
import { describeTypes, quote } from '../../../schema/describe';
import { fitsDeclaredType } from '../../../schema/keywords';
import { type SchemaNode, typesOf } from '../../../schema/walk';
import { suggestion } from '../../fixes';
import type { Remark, ToolRule } from '../../rule';
import { toolTaking } from '../examples';

const UPPER_BOUNDS: ReadonlyMap<string, readonly string[]> = new Map([
  ['minimum', ['maximum', 'exclusiveMaximum']],
  ['exclusiveMinimum', ['maximum', 'exclusiveMaximum']],
  ['minLength', ['maxLength']],
  ['minItems', ['maxItems']],
  ['minContains', ['maxContains']],
  ['minProperties', ['maxProperties']],
]);

export const impossibleValue: ToolRule = {
  id: 'impossible-value',
  scope: 'tool',
  severity: 'warning',
  title: 'No value can meet the schema',
  reason:
    'Bounds that cross, an empty enum, or a choice of the wrong type are valid JSON Schema, so the API accepts them. Whatever Claude sends for them fails your validation.',
  alsoReads: 'input_schema',
  source: SOURCES.jsonSchema,
  examples: {
    bad: toolTaking({ kg: { type: 'number', minimum: 30, maximum: 1 }, floor: { type: 'integer', enum: ['1', '2'] } }),
    good: toolTaking({ kg: { type: 'number', minimum: 1, maximum: 30 }, floor: { type: 'integer', enum: [1, 2] } }),
  },
  check({ nodesByKeyword }) {
    const remarks: Remark[] = [];
    nodesByKeyword.forEach((nodes, keyword) => {
      if (keyword === 'enum' || keyword === 'const') {
        for (const node of nodes) remarks.push(...impossibleChoice(node, keyword));
      }
      UPPER_BOUNDS.get(keyword)?.forEach((upper) => {
        for (const node of nodes) remarks.push(...crossedBounds(node, keyword, upper));
      });
    });
    return remarks;
  },
};

function crossedBounds({ schema, path }: SchemaNode, lowKeyword: string, highKeyword: string): Remark[] {
  const low = schema[lowKeyword];
  const high = schema[highKeyword];
  if (!isNumeric(low) || !isNumeric(high)) return [];
  const excludesLow = lowKeyword.startsWith('exclusive');
  const excludesHigh = highKeyword.startsWith('exclusive');
  const firstWhole =
    typeof low === 'bigint' ? low + BigInt(excludesLow) : excludesLow ? Math.floor(low) + 1 : Math.ceil(low);
  const lastWhole =
    typeof high === 'bigint' ? high - BigInt(excludesHigh) : excludesHigh ? Math.ceil(high) - 1 : Math.floor(high);
  const hasNumber = excludesLow || excludesHigh ? low < high : low <= high;
  if (schema.type === 'integer' ? firstWhole <= lastWhole : hasNumber) return [];
  const swap = suggestion('Swap them', set([...path, lowKeyword], high), set([...path, highKeyword], low));
  const message = `Nothing meets both ${lowKeyword} ${low} and ${highKeyword} ${high}.`;
  return [{ path: [...path, lowKeyword], message, fixes: low > high ? [swap] : [] }];
}

function impossibleChoice({ schema, path: schemaPath }: SchemaNode, keyword: 'enum' | 'const'): Remark[] {
  const choices = keyword === 'enum' ? schema.enum : [schema.const];
  if (!isArray(choices)) return [];
  const path = [...schemaPath, keyword];
  if (choices.length === 0) {
    return [{ path, message: 'An empty enum allows no value.', fixes: [suggestion('Remove it', remove(path))] }];
  }
  const misfit = choices.find((choice) => !fitsDeclaredType(choice, schema));
  if (misfit === undefined) return [];
  const message = `${quote(misfit)} can never be chosen, as the value must be ${describeTypes(typesOf(schema))}.`;
  return [{ path, message, fixes: [suggestion('Remove the type', remove([...schemaPath, 'type']))] }];
}
