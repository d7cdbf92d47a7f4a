import { isToolSearch } from '../../../budget/deferral';
import { SOURCES } from '../../../claude/sources';
import { remove } from '../../../document/operations';
import { suggestion } from '../../fixes';
import type { RequestRule } from '../../rule';
import { requestWith, TOOL_SEARCH, toolWith } from '../examples';
import { addTool, isDeferred } from './shared';

const loaded = toolWith({ name: 'book_pickup' });
const deferred = toolWith({ defer_loading: true });

export const deferredWithoutSearch: RequestRule = {
  id: 'deferred-without-search',
  scope: 'request',
  severity: 'warning',
  title: 'Tools are deferred, and nothing searches for them',
  reason:
    'The API accepts this, but a deferred tool stays out of the prompt until a tool_reference names it. Without a tool search tool, only your own tool results can do that.',
  source: SOURCES.toolSearch,
  examples: { bad: requestWith({}, [loaded, deferred]), good: requestWith({}, [loaded, deferred, TOOL_SEARCH]) },
  check({ tools }) {
    const first = tools.findIndex(isDeferred);
    if (first < 0 || tools.every(isDeferred)) return [];
    const search = tools.findIndex(({ tool }) => isToolSearch(tool));
    if (search < 0) {
      const message = 'Claude cannot find the deferred tools, as there is no tool search tool.';
      return [{ path: ['tools'], message, fixes: [addTool('Add tool search', TOOL_SEARCH, tools)] }];
    }
    if (tools.some((each) => isToolSearch(each.tool) && !isDeferred(each))) return [];
    const path = ['defer_loading'];
    const message = 'Tool search is itself deferred, so Claude cannot use it.';
    return [{ tool: search, path, message, fixes: [suggestion('Load it', remove(path))] }];
  },
};
