import { BETAS, betasIn } from '../../../claude/betas';
import { API_LIMITS } from '../../../claude/limits';
import { THINKING_SHAPES } from '../../../claude/request-fields';
import { SOURCES } from '../../../claude/sources';
import { asObject, asString, type JsonObject, valueAt } from '../../../document/json';
import { remove, set } from '../../../document/operations';
import { describeValues } from '../../../schema/describe';
import { formatCount, plural } from '../../../words';
import { checkShape } from '../../fixed-shapes';
import { suggestion } from '../../fixes';
import type { Remark, RequestRule } from '../../rule';
import { requestWith } from '../examples';

const path = ['thinking'];
const fixes = [suggestion('Leave it to the model', remove(path))];

export const thinking: RequestRule = {
  id: 'thinking',
  scope: 'request',
  severity: 'error',
  title: 'The model does not take this thinking setting',
  reason: `Each model takes certain modes only: manual thinking ends with 4.6, and the newest models cannot turn thinking off. A manual budget is at least ${formatCount(API_LIMITS.minThinkingBudget)} tokens, and less than max_tokens unless thinking is interleaved.`,
  source: SOURCES.thinking,
  examples: {
    bad: requestWith({ thinking: { type: 'enabled', budget_tokens: 2048 } }),
    good: requestWith({ thinking: { type: 'adaptive' } }),
  },
  check({ body, model: { id, facts } }) {
    const setting = body.thinking;
    if (setting === undefined || setting === null) return [];
    const mode = asString(asObject(setting)?.type) ?? '';
    const anyMode = {
      type: 'object',
      properties: { type: { enum: Object.keys(THINKING_SHAPES) } },
      required: ['type'],
    };
    const shape = valueAt(THINKING_SHAPES, [mode]);
    if (shape && facts && !facts.thinking.some((known) => known === mode)) {
      const message = `${id} does not take thinking "${mode}", only ${describeValues(facts.thinking)}.`;
      return [{ path: [...path, 'type'], message, fixes }];
    }
    const faults = checkShape(setting, shape ?? anyMode, path);
    return faults.length > 0 || mode !== 'enabled' ? faults : checkBudget(body);
  },
};

function checkBudget(body: JsonObject): Remark[] {
  const budgetPath = [...path, 'budget_tokens'];
  const budget = Number(valueAt(body, budgetPath));
  const least = API_LIMITS.minThinkingBudget;
  if (budget < least) {
    const message = `The thinking budget must be at least ${plural(least, 'token')}.`;
    return [{ path: budgetPath, message, fixes: [suggestion(`Use ${least}`, set(budgetPath, least))] }];
  }
  if (typeof body.max_tokens !== 'number' || budget < body.max_tokens) return [];
  // The budget then covers all the thinking of a turn, over several replies.
  if (betasIn(body).includes(BETAS.interleavedThinking)) return [];
  const raise = suggestion('Raise max_tokens', set(['max_tokens'], budget + body.max_tokens));
  const message = `The thinking budget must be less than max_tokens, unless the beta ${BETAS.interleavedThinking} is sent.`;
  return [{ path: budgetPath, message, fixes: [raise] }];
}
