import { renameParameter } from '../../../authoring/parameters';
import { API_LIMITS, PROPERTY_KEY } from '../../../claude/limits';
import { legalPropertyKey, nameGiver } from '../../../claude/names';
import { SOURCES } from '../../../claude/sources';
import { asObject } from '../../../document/json';
import { quote } from '../../../schema/describe';
import { deferredSuggestion } from '../../fixes';
import type { ToolRule } from '../../rule';
import { toolTaking } from '../examples';

export const propertyKey: ToolRule = {
  id: 'property-key',
  scope: 'tool',
  severity: 'error',
  title: 'A parameter name is not allowed',
  reason: `A top-level parameter name has 1 to ${API_LIMITS.propertyKeyLength} ASCII letters, digits, underscores, dots and hyphens. Nested names are not checked.`,
  source: SOURCES.claudeCode,
  examples: {
    bad: toolTaking({ 'filter[depot]': { type: 'string' } }, { required: ['filter[depot]'] }),
    good: toolTaking({ filter_depot: { type: 'string' } }, { required: ['filter_depot'] }),
  },
  check({ tool, nodes }) {
    const keys = Object.keys(asObject(nodes[0]?.schema.properties) ?? {});
    if (keys.every((key) => PROPERTY_KEY.test(key))) return [];
    const limit = API_LIMITS.propertyKeyLength;
    const freeName = nameGiver(limit, keys);
    return keys
      .filter((key) => !PROPERTY_KEY.test(key))
      .map((key) => {
        const path = ['input_schema', 'properties', key];
        const legal = freeName(legalPropertyKey(key));
        const message =
          key.length > limit
            ? `This parameter name has ${key.length} characters, and the API takes ${limit}.`
            : `${quote(key)} is not a legal parameter name. Use letters, digits, _, . and -.`;
        const fix = deferredSuggestion(`Rename to ${legal}`, () => renameParameter(tool, ['input_schema'], key, legal));
        return { path, message, fixes: [fix] };
      });
  },
};
