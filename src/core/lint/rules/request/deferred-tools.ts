import { API_LIMITS } from '../../../claude/limits';
import { SOURCES } from '../../../claude/sources';
import { formatCount, plural } from '../../../words';
import type { RequestRule } from '../../rule';
import { requestWith, TOOL_SEARCH, toolWith } from '../examples';
import { addTool, hasToolSearch, isDeferred } from './shared';

const deferred = toolWith({ defer_loading: true });

export const deferredTools: RequestRule = {
  id: 'deferred-tools',
  scope: 'request',
  severity: 'error',
  title: 'Every tool is deferred, or too many are',
  reason: `At least one tool must stay loaded, normally the tool search tool. A request can defer ${plural(API_LIMITS.deferredTools, 'tool')}.`,
  source: SOURCES.toolSearch,
  examples: { bad: requestWith({}, [deferred]), good: requestWith({}, [TOOL_SEARCH, deferred]) },
  check({ tools }) {
    const count = tools.filter(isDeferred).length;
    if (count > API_LIMITS.deferredTools) {
      const message = `${plural(count, 'tool')} are deferred, and the API takes ${formatCount(API_LIMITS.deferredTools)}.`;
      return [{ path: ['tools'], message }];
    }
    if (count === 0 || count < tools.length) return [];
    const message = 'Every tool is deferred. At least one must stay loaded, normally tool search.';
    return [
      {
        path: ['tools'],
        message,
        fixes: hasToolSearch(tools) ? [] : [addTool('Add tool search', TOOL_SEARCH, tools)],
      },
    ];
  },
};
