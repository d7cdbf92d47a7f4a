import { BETAS, betasIn } from '../../../claude/betas';
import { API_LIMITS, FIRST_LONG_BATCH_VERSION } from '../../../claude/limits';
import { SOURCES } from '../../../claude/sources';
import { set } from '../../../document/operations';
import { formatCount, plural } from '../../../words';
import { checkShape } from '../../fixed-shapes';
import { suggestion } from '../../fixes';
import type { RequestRule } from '../../rule';
import { requestWith } from '../examples';

const path = ['max_tokens'];

export const maxTokens: RequestRule = {
  id: 'max-tokens',
  scope: 'request',
  severity: 'error',
  title: 'max_tokens is more than the model can write',
  reason:
    'max_tokens is a whole number, up to the output limit of the model. With a beta header, a batch takes 300,000.',
  source: SOURCES.errors,
  examples: {
    bad: requestWith({ max_tokens: 100_000 }),
    good: requestWith({ max_tokens: 4096 }),
    model: 'claude-haiku-4-5',
  },
  check({ body, isBatched, model: { id, facts } }) {
    const tokens = body.max_tokens;
    if (tokens === undefined || tokens === null) return [];
    if (typeof tokens !== 'number' || !Number.isInteger(tokens)) return checkShape(tokens, { type: 'integer' }, path);
    if (tokens < 0) return [{ path, message: 'max_tokens cannot be negative.' }];
    const most = facts?.maxOutputTokens ?? Infinity;
    if (tokens <= most) return [];
    const fixes = [suggestion(`Use ${formatCount(most)}`, set(path, most))];
    const limit = `${id} writes ${plural(most, 'token')} at most`;
    const hasBeta = betasIn(body).includes(BETAS.longBatchOutput);
    const fitsBatch = tokens <= API_LIMITS.batchOutputTokens && (facts?.version ?? 0) >= FIRST_LONG_BATCH_VERSION;
    if (!fitsBatch || !(isBatched || hasBeta)) return [{ path, message: `${limit}.`, fixes }];
    if (isBatched && hasBeta) return [];
    const message = `${limit}, unless this goes in a batch with the header anthropic-beta: ${BETAS.longBatchOutput}.`;
    return [{ path, message, severity: 'warning', fixes }];
  },
};
