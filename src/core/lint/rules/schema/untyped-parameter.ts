import { setKeyword } from '../../../authoring/members';
import { SOURCES } from '../../../claude/sources';
import { asObject, isArray, isObject, type Json, type JsonObject, valueAt } from '../../../document/json';
import { type Operation, set } from '../../../document/operations';
import { KEYWORDS_BY_TYPE } from '../../../schema/keywords';
import { JSON_TYPES } from '../../../schema/walk';
import { suggestion } from '../../fixes';
import type { Remark, ToolRule } from '../../rule';
import { toolTaking } from '../examples';

const SAY_THE_TYPE = ['enum', 'const', '$ref', '$dynamicRef', 'anyOf', 'oneOf', 'allOf', 'not', 'if'];
const ANY_OF = ['string', 'number', 'boolean', 'array', 'object'];

export const untypedParameter: ToolRule = {
  id: 'untyped-parameter',
  scope: 'tool',
  severity: 'warning',
  title: 'A parameter has no type',
  reason:
    'By one report, a top-level parameter whose schema names no type tends to arrive as a string, even when Claude meant a number or an object. A reference or anyOf is enough to prevent that.',
  source: SOURCES.untypedReport,
  examples: {
    bad: toolTaking({ weight: { description: 'In grams.', minimum: 1 } }),
    good: toolTaking({ weight: { type: 'number', description: 'In grams.', minimum: 1 } }),
  },
  check({ tool, nodes: [root] }) {
    const properties = asObject(root?.schema.properties);
    // Strict has its own rule for this, and branches at the root may give the type.
    if (!root || tool.strict === true || root.schema.allOf || root.schema.anyOf || root.schema.oneOf) return [];
    const remarks: Remark[] = [];
    for (const name in properties) {
      const schema = properties[name];
      if (!isUntyped(schema)) continue;
      const path = [...root.path, 'properties', name];
      const give = (keyword: string, value: Json): Operation =>
        isObject(schema) ? setKeyword(path, keyword, { value }) : set(path, { [keyword]: value });
      const type = impliedType(asObject(schema) ?? {});
      const anyOf = ANY_OF.map((each) => ({ type: each }));
      remarks.push({
        path,
        message: `${name} has no type, so its value may arrive as a string whatever Claude meant.`,
        fixes: [
          suggestion(`Give it the type ${type}`, give('type', type)),
          suggestion('List every type', give('anyOf', anyOf)),
        ],
      });
    }
    return remarks;
  },
};

function isUntyped(schema: Json | undefined): boolean {
  return isObject(schema) ? schema.type === undefined && !SAY_THE_TYPE.some((key) => key in schema) : schema === true;
}

function impliedType(schema: JsonObject): string {
  const byKeyword = JSON_TYPES.find((type) => KEYWORDS_BY_TYPE[type]?.some((keyword) => keyword in schema));
  const sample = schema.default ?? valueAt(schema, ['examples', 0]) ?? '';
  return byKeyword ?? (isArray(sample) ? 'array' : typeof sample === 'bigint' ? 'integer' : typeof sample);
}
