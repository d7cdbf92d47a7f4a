import { advisorFor, LEAST_ADVICE_TOKENS, mayAdvise } from '../../../claude/advisors';
import { isRetired, modelMeantBy } from '../../../claude/models';
import { SOURCES } from '../../../claude/sources';
import type { JsonObject } from '../../../document/json';
import { set } from '../../../document/operations';
import { quote } from '../../../schema/describe';
import { plural } from '../../../words';
import { suggestion } from '../../fixes';
import type { ModelContext, Remark, ToolRule } from '../../rule';

const advisedBy = (model: string): JsonObject => ({ type: 'advisor_20260301', name: 'advisor', model });

export const advisorPair: ToolRule = {
  id: 'advisor-pair',
  scope: 'tool',
  severity: 'error',
  title: 'This advisor cannot advise the model',
  reason: `An advisor is Sonnet 4.6 or stronger, is not retired, and is no weaker than the model that it advises. Its max_tokens is at least ${LEAST_ADVICE_TOKENS}. A pair that the docs do not settle gets a warning.`,
  source: SOURCES.advisor,
  examples: { bad: advisedBy('claude-sonnet-5'), good: advisedBy('claude-fable-5'), model: 'claude-opus-5' },
  check({ tool: { model: advisor, max_tokens: tokens }, builtin }, executor) {
    if (builtin?.name !== 'advisor') return [];
    const remarks = typeof advisor === 'string' ? pairRemarks(advisor, executor) : [];
    if (typeof tokens !== 'number' || tokens >= LEAST_ADVICE_TOKENS) return remarks;
    const path = ['max_tokens'];
    const fixes = [suggestion(`Use ${LEAST_ADVICE_TOKENS}`, set(path, LEAST_ADVICE_TOKENS))];
    return [...remarks, { path, message: `An advisor needs at least ${plural(LEAST_ADVICE_TOKENS, 'token')}.`, fixes }];
  },
};

function pairRemarks(advisor: string, { id, facts }: ModelContext): Remark[] {
  const path = ['model'];
  const meant = modelMeantBy(advisor);
  const remark = (message: string, severity: Remark['severity'], better: string = advisorFor(id)): Remark[] => [
    { path, message, severity, fixes: [suggestion(`Use ${better}`, set(path, better))] },
  ];
  if (isRetired(advisor)) return remark(`${advisor} is retired.`, 'error');
  if (!meant) return remark(`Toolwright does not know ${quote(advisor)}, so it cannot check this pair.`, 'warning');
  const verdict = mayAdvise(meant, id);
  if (verdict === 'no') return remark(`${meant} is too weak to advise ${id || 'any model'}.`, 'error');
  if (meant !== advisor) return remark(`The API writes this id as ${meant}.`, 'warning', meant);
  return verdict === 'unknown' && facts
    ? remark(`The docs do not list ${meant} as an advisor of ${id}.`, 'warning')
    : [];
}
