import { TOOL_SEARCH_TYPE } from '../../../budget/deferral';
import { canDefer } from '../../../budget/edits';
import { estimateRequest, estimateTool } from '../../../budget/estimate';
import { starterFor } from '../../../claude/builtins';
import { SOURCES } from '../../../claude/sources';
import type { JsonObject } from '../../../document/json';
import { insert, remove, set } from '../../../document/operations';
import { mapInSteps } from '../../../steps';
import { formatCount } from '../../../words';
import { deferredSuggestion } from '../../fixes';
import type { CostlyRule, Fix, ToolContext } from '../../rule';
import { requestWith, TOOL_SEARCH, toolWith } from '../examples';
import { hasToolSearch } from './shared';

const huge = (fields?: JsonObject): JsonObject => toolWith({ description: '1234567890'.repeat(16_000), ...fields });

export const contextOverflow: CostlyRule = {
  id: 'context-overflow',
  scope: 'request',
  costly: true,
  severity: 'warning',
  title: "The tools do not fit in the model's context",
  reason:
    'Loaded tools count towards the context window on every request, and one that overflows it is refused as "prompt is too long". The count is an estimate. Deferred tools stay out until a search finds them.',
  source: SOURCES.contextWindows,
  examples: {
    bad: requestWith({}, [huge()]),
    good: requestWith({}, [TOOL_SEARCH, huge({ defer_loading: true })]),
    model: 'claude-haiku-4-5',
  },
  *check({ body, tools, model: { id, facts, host } }) {
    // Claude Code defers MCP tools by itself.
    if (!facts || host.id === 'claude-code') return [];
    // Each tool's count is cached, so the sum is then quick.
    yield* mapInSteps(tools, ({ tool }) => estimateTool(tool, id));
    const tokens = estimateRequest({ tools: body.tools, system: body.system }, id);
    if (tokens <= facts.contextTokens) return [];
    const message = `The loaded tools take an estimated ${formatCount(tokens)} tokens, and ${id} holds ${formatCount(facts.contextTokens)}.`;
    return [{ path: ['tools'], message, fixes: [deferAll(tools)] }];
  },
};

function deferAll(tools: readonly ToolContext[]): Fix {
  return deferredSuggestion('Defer them, and add tool search', () => [
    ...tools.flatMap(({ tool }, index) =>
      canDefer(tool) ? [set(['tools', index, 'defer_loading'], true), remove(['tools', index, 'cache_control'])] : [],
    ),
    ...(hasToolSearch(tools) ? [] : [insert(['tools', tools.length], starterFor(TOOL_SEARCH_TYPE))]),
  ]);
}
