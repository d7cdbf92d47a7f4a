import { SOURCES } from '../../../claude/sources';
import type { JsonObject } from '../../../document/json';
import { asArray } from '../../../document/json';
import { remove } from '../../../document/operations';
import { memoize } from '../../../memoize';
import { nodesWith } from '../../context';
import { suggestion } from '../../fixes';
import type { Remark, ToolRule } from '../../rule';
import { toolTaking } from '../examples';

const requiredIndexes = memoize(
  ({ required }: JsonObject) => new Map(asArray(required).map((name, index) => [name, index])),
);

const parcels = { type: 'integer', default: 1 };

export const requiredDefault: ToolRule = {
  id: 'required-default',
  scope: 'tool',
  severity: 'warning',
  title: 'A required parameter has a default',
  reason:
    'A default applies when a parameter is left out, and a required one never is. Strict does not need every parameter to be required, whatever older advice says.',
  alsoReads: 'input_schema',
  source: SOURCES.jsonSchema,
  examples: { bad: toolTaking({ parcels }, { required: ['parcels'] }), good: toolTaking({ parcels }) },
  check(context) {
    const remarks: Remark[] = [];
    for (const { schema, path, parent, keyword, key = '' } of nodesWith(context, 'default')) {
      // With a const, generators add the default only to mark which branch of a union this is.
      if (schema.default === undefined || schema.const !== undefined || keyword !== 'properties' || !parent) continue;
      const index = requiredIndexes(parent.schema).get(key);
      if (index === undefined) continue;
      remarks.push({
        path: [...path, 'default'],
        message: 'This parameter is required, so its default never applies.',
        fixes: [
          suggestion('Make it optional', remove([...parent.path, 'required', index])),
          suggestion('Remove the default', remove([...path, 'default'])),
        ],
      });
    }
    return remarks;
  },
};
