import { SOURCES } from '../../../claude/sources';
import { mapInSteps } from '../../../steps';
import { isDeprecated } from '../../../wording/deprecation';
import type { CostlyRule } from '../../rule';
import { exampleTool } from './examples';

export const deprecatedTool: CostlyRule = {
  id: 'deprecated-tool',
  scope: 'request',
  alsoFor: ['list', 'file'],
  costly: true,
  severity: 'hint',
  title: 'A deprecated tool is still offered',
  reason:
    'A tool that says it is deprecated costs tokens on every request, and Claude may still choose it. ' +
    'Its wording gets no other advice. This check covers English.',
  source: SOURCES.defineTools,
  examples: {
    bad: { tools: [exampleTool({ description: 'Deprecated: use find_parcel instead.' })] },
    good: { tools: [exampleTool()] },
  },
  *check({ tools }) {
    const message = 'It says that it is deprecated, and Claude may still call it. Switch it off.';
    const remarks = yield* mapInSteps(tools, ({ tool, isCustom }, index) =>
      isCustom && isDeprecated(tool) ? { tool: index, path: ['description'], message } : [],
    );
    return remarks.flat();
  },
};
