import { SOURCES } from '../../../claude/sources';
import { isNumeric } from '../../../document/json';
import { remove, set } from '../../../document/operations';
import { nodesWith } from '../../context';
import { suggestion } from '../../fixes';
import type { Remark, ToolRule } from '../../rule';
import { toolTaking } from '../examples';

const BOUNDS = ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'maxLength', 'maxItems', 'maxProperties'];
const LARGEST = Number.MAX_SAFE_INTEGER;

export const int64Maximum: ToolRule = {
  id: 'int64-maximum',
  scope: 'tool',
  severity: 'warning',
  title: 'A bound is beyond 2^53',
  reason:
    'Generators write the range of a 64-bit integer as bounds, and several reports show the API answering "int too big to convert". The exact threshold is unpublished. Such a bound tells Claude nothing.',
  source: SOURCES.hugeBoundReport,
  examples: {
    bad: toolTaking({ grams: { type: 'integer', maximum: 2n ** 63n - 1n } }),
    good: toolTaking({ grams: { type: 'integer', maximum: 30_000 } }),
  },
  check(context) {
    const remarks: Remark[] = [];
    for (const keyword of BOUNDS) {
      for (const node of nodesWith(context, keyword)) {
        const bound = node.schema[keyword];
        if (!isNumeric(bound) || (bound <= LARGEST + 1 && bound >= -LARGEST - 1)) continue;
        const path = [...node.path, keyword];
        const clamp = suggestion('Use the largest safe integer', set(path, bound < 0 ? -LARGEST : LARGEST));
        const message = `${keyword} is beyond 2^53. Such a bound has been refused as "int too big to convert".`;
        remarks.push({ path, message, fixes: [suggestion('Remove the bound', remove(path)), clamp] });
      }
    }
    return remarks;
  },
};
