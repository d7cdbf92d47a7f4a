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
  reason: 'max_tokens is a whole number, up to the output limit of the model.',
  source: SOURCES.errors,
  examples: {
    bad: requestWith({ max_tokens: 100_000 }),
    good: requestWith({ max_tokens: 4096 }),
    model: 'claude-haiku-4-5',
  },
  check({ body: { max_tokens: tokens }, model: { id, facts } }) {
    if (tokens === undefined || tokens === null) return [];
    if (typeof tokens !== 'number' || !Number.isInteger(tokens)) return checkShape(tokens, { type: 'integer' }, path);
    if (tokens < 0) return [{ path, message: 'max_tokens cannot be negative.' }];
    const most = facts?.maxOutputTokens ?? Infinity;
    if (tokens <= most) return [];
    const fixes = [suggestion(`Use ${formatCount(most)}`, set(path, most))];
    return [{ path, message: `${id} writes ${plural(most, 'token')} at most.`, fixes }];
  },
};
