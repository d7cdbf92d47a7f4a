import { API_LIMITS } from '../../../claude/limits';
import {
  CLOUD_FIELDS,
  NESTED_SETTINGS,
  REQUEST_FIELD_SHAPES,
  REQUEST_FIELDS,
  SAMPLING_FIELDS,
} from '../../../claude/request-fields';
import { SOURCES } from '../../../claude/sources';
import { closest } from '../../../closest';
import { asArray, entriesOf, isArray } from '../../../document/json';
import { rename } from '../../../document/operations';
import { quote } from '../../../schema/describe';
import { plural } from '../../../words';
import { checkShape } from '../../fixed-shapes';
import { suggestion } from '../../fixes';
import type { Remark, RequestRule } from '../../rule';
import { requestWith, toolWith } from '../examples';

const LISTS = ['tools', 'messages'];

export const requestShape: RequestRule = {
  id: 'request-shape',
  scope: 'request',
  severity: 'error',
  title: 'The request is not in the shape of a Messages request',
  reason:
    'tools and messages are lists, model is text, and cache_control and output_config have fixed shapes. The request object is closed too, but a field that Toolwright does not know may be a new one, so it gets a warning.',
  source: SOURCES.sdkTypes,
  examples: {
    bad: { tools: toolWith(), toolChoice: { type: 'auto' } },
    good: requestWith({ tool_choice: { type: 'auto' } }),
  },
  check({ body, model: { host, written } }) {
    const remarks = entriesOf(body).flatMap(([key, value]): Remark[] => {
      if (value === undefined) return [];
      if (Object.hasOwn(REQUEST_FIELD_SHAPES, key)) return checkShape(value, REQUEST_FIELD_SHAPES[key], [key]);
      const home = NESTED_SETTINGS.get(key);
      if (home) return [{ path: [key], message: `${key} belongs inside ${home}.` }];
      if (LISTS.includes(key) && !isArray(value)) return checkShape(value, { type: 'array' }, [key]);
      if (REQUEST_FIELDS.includes(key) || SAMPLING_FIELDS.some((field) => field === key)) return [];
      // A cloud takes the model in the address, so a body without one is a cloud's.
      if (CLOUD_FIELDS.includes(key) && (host.platform !== 'anthropic' || !written)) return [];
      const meant = closest(
        key,
        REQUEST_FIELDS.filter((field) => !Object.hasOwn(body, field)),
      );
      const fixes = meant ? [suggestion(`Rename to ${meant}`, rename([key], meant))] : [];
      return [
        {
          path: [key],
          message: `A request has no field ${quote(key)} that Toolwright knows.`,
          severity: 'warning',
          fixes,
        },
      ];
    });
    if (asArray(body.messages).length <= API_LIMITS.messages) return remarks;
    return [
      ...remarks,
      { path: ['messages'], message: `A request takes ${plural(API_LIMITS.messages, 'message')} at most.` },
    ];
  },
};
