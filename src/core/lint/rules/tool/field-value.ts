import { starterFor } from '../../../claude/builtins';
import { SOURCES } from '../../../claude/sources';
import { TOOL_FIELDS } from '../../../claude/tool-fields';
import { asString, valueAt } from '../../../document/json';
import { set } from '../../../document/operations';
import { checkShape } from '../../fixed-shapes';
import { suggestion } from '../../fixes';
import type { Remark, ToolRule } from '../../rule';
import { toolWith } from '../examples';

/** These have rules of their own, which can say more. */
const CHECKED_ELSEWHERE = ['type', 'name', 'input_schema'];

export const fieldValue: ToolRule = {
  id: 'field-value',
  scope: 'tool',
  severity: 'error',
  title: 'A field has a value that the API does not take',
  reason:
    'Each field of a tool has a fixed shape: cache_control is ephemeral for 5m or 1h, allowed_callers names known callers, a toolset configures only its own members, and some Anthropic-defined tools have required options.',
  source: SOURCES.sdkTypes,
  examples: {
    bad: toolWith({ defer_loading: 'false', cache_control: { type: 'ephemeral', ttl: '30m' } }),
    good: toolWith({ defer_loading: false, cache_control: { type: 'ephemeral', ttl: '1h' } }),
  },
  check({ tool, isCustom, builtin }, model) {
    const fields = isCustom ? TOOL_FIELDS : builtin?.fields;
    const remarks: Remark[] = [];
    for (const key in tool) {
      const value = tool[key];
      if (value === undefined || CHECKED_ELSEWHERE.includes(key)) continue;
      remarks.push(...checkShape(value, valueAt(fields, [key]), [key]));
    }
    for (const key in builtin?.required) {
      if (Object.hasOwn(tool, key)) continue;
      const start = starterFor(asString(tool.type) ?? '', model.id)[key] ?? null;
      remarks.push({
        path: [],
        message: `This tool needs ${key}.`,
        fixes: [suggestion(`Add ${key}`, set([key], start))],
      });
    }
    return remarks;
  },
};
