import { isToolSearch, MANY_TOOLS, TOOL_SEARCH_TYPE } from '../../../budget/deferral';
import { starterFor } from '../../../claude/builtins';
import { SOURCES } from '../../../claude/sources';
import { formatCount } from '../../../words';
import type { RequestRule } from '../../rule';

const TOOLS = Array.from({ length: MANY_TOOLS + 1 }, (_, index) => ({
  name: `get_report_${index + 1}`,
  input_schema: { type: 'object' },
}));

export const manyLoadedTools: RequestRule = {
  id: 'many-loaded-tools',
  scope: 'request',
  severity: 'hint',
  title: `More than ${MANY_TOOLS} tools are loaded`,
  reason:
    'Every loaded tool is paid for on every request, and the choice between them gets worse beyond 30 to 50. ' +
    'The figures often quoted for 20 tools have no source, but that is a good time to plan: deferred tools stay ' +
    'out of the prompt until tool search finds them.',
  source: SOURCES.toolSearch,
  examples: {
    bad: { tools: TOOLS },
    good: { tools: [starterFor(TOOL_SEARCH_TYPE), { ...TOOLS[0], defer_loading: true }] },
  },
  check({ tools, model }) {
    // Claude Code defers MCP tools by itself.
    if (model.host.id === 'claude-code') return [];
    let loaded = 0;
    for (const { tool } of tools) if (tool.defer_loading !== true && !isToolSearch(tool)) loaded++;
    if (loaded <= MANY_TOOLS) return [];
    const message = `${formatCount(loaded)} tools are loaded on every request. Set defer_loading on the less used ones, and add tool search.`;
    return [{ path: ['tools'], message }];
  },
};
