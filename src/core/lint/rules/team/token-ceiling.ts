import { estimateTool } from '../../../budget/estimate';
import { DEFAULT_MODEL } from '../../../claude/models';
import { SOURCES } from '../../../claude/sources';
import { mapInSteps } from '../../../steps';
import { sum } from '../../../sum';
import { formatCount, listOf } from '../../../words';
import type { CostlyRule } from '../../rule';
import { requestWith, toolWith } from '../examples';

const LARGEST_NAMED = 3;

export const tokenCeiling: CostlyRule = {
  id: 'token-ceiling',
  scope: 'request',
  alsoFor: ['folder'],
  costly: true,
  severity: 'error',
  isPolicy: true,
  title: 'The tools take more tokens than your ceiling',
  reason:
    'Every request pays for every loaded tool, and a catalogue grows a little with each change. ' +
    'This rule says nothing until you set a ceiling. It counts the estimated tokens of the definitions that are sent together, without the deferred ones.',
  source: SOURCES.toolSearch,
  examples: {
    bad: requestWith({}, [toolWith({ description: 'Finds where a parcel is. '.repeat(8).trim() })]),
    good: requestWith({}, [toolWith({ description: 'Finds where a parcel is.' })]),
    settings: { tokenCeiling: 60 },
  },
  *check({ tools, model, tokenCeiling: ceiling }) {
    if (ceiling === undefined) return [];
    const loaded = yield* mapInSteps(
      tools.filter(({ tool }) => tool.defer_loading !== true),
      ({ tool, name }) => ({ name, tokens: estimateTool(tool, model.id || DEFAULT_MODEL) }),
    );
    const total = sum(loaded.map(({ tokens }) => tokens));
    if (total <= ceiling) return [];
    const largest = loaded
      .toSorted((a, b) => b.tokens - a.tokens)
      .slice(0, LARGEST_NAMED)
      .map(({ name, tokens }) => `${name || 'one with no name'} (${formatCount(tokens)})`);
    const excess = `${formatCount(total - ceiling)} over the ceiling of ${formatCount(ceiling)}`;
    const message = `The loaded tools take an estimated ${formatCount(total)} tokens, ${excess}. Largest: ${listOf(largest)}.`;
    return [{ path: ['tools'], message }];
  },
};
