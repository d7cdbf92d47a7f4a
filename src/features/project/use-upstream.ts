import { groupBy } from '../../core/group-by';
import { memoize } from '../../core/memoize';
import { brokenFiles, keyOf, type Snapshot, type UpstreamTool } from '../../core/sync/snapshot';
import type { ToolEntry } from '../../core/workspace/workspace';
import { useReached } from '../../store/project/hooks';

const byKey = memoize(({ tools }: Snapshot) => groupBy(tools, ({ origin }) => keyOf(origin)));

/** The tool as the project has it. Nothing when that cannot be known. */
export function useUpstream({ origin }: ToolEntry): UpstreamTool | 'gone' | undefined {
  const snapshot = useReached()?.snapshot;
  if (!origin || !snapshot || snapshot.isAwaitingList) return undefined;
  const namesakes = byKey(snapshot).get(keyOf(origin)) ?? [];
  const upstream = namesakes.find((each) => each.origin.place?.line === origin.place?.line) ?? namesakes[0];
  return upstream ?? (brokenFiles(snapshot).has(origin.place?.file ?? '') ? undefined : 'gone');
}
