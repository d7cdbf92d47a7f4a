import { SOURCES } from '../../../claude/sources';
import { findLookAlikes } from '../../../wording/look-alikes';
import { nameList } from '../../../words';
import type { CostlyRule } from '../../rule';
import { exampleTool, GOOD_DESCRIPTION } from './examples';

const FINDS = 'Finds where a parcel is now.';

export const lookAlike: CostlyRule = {
  id: 'look-alike',
  scope: 'request',
  alsoFor: ['folder'],
  costly: true,
  severity: 'warning',
  title: 'Two tools read alike',
  reason:
    'When two tools fit the same request and neither names the other, Claude picks one by chance. ' +
    'This check covers English.',
  source: SOURCES.defineTools,
  examples: {
    bad: { tools: [exampleTool(), exampleTool({ name: 'find_parcel', description: FINDS })] },
    good: {
      tools: [
        exampleTool({ description: `${GOOD_DESCRIPTION} Without a tracking number, use find_parcel instead.` }),
        exampleTool({ name: 'find_parcel', description: FINDS }),
      ],
    },
  },
  *check({ tools }) {
    const groups = yield* findLookAlikes(tools.map(({ tool }) => tool));
    return groups.map(({ leader, followers: [first, ...others] }) => {
      const names = nameList([leader, ...others].map((index) => tools[index]?.name ?? ''));
      const nobody = others.length > 0 ? 'none of them' : 'neither';
      const message = `Reads much like ${names}, and ${nobody} says which to prefer. Name the other tool and say when it fits better.`;
      return { tool: first, relatedTool: leader, path: ['description'], message };
    });
  },
};
