import { labelOf } from '../workspace/tools';
import type { ToolEntry } from '../workspace/workspace';
import { entriesByName } from './offered';

export interface ToolPair {
  readonly name: string;
  /** Absent for a tool that was added or switched on. */
  readonly before?: ToolEntry;
  readonly after?: ToolEntry;
}

/** Tools pair up by id, which survives a rename, or else by name, which survives a fresh import. */
export function pairTools(before: readonly ToolEntry[], after: readonly ToolEntry[]): ToolPair[] {
  const unpaired = new Map(before.map((tool) => [tool.id, tool]));
  const stillThere = new Set(after.map((tool) => tool.id));
  const pairs = after.map((tool): ToolPair => {
    const namesake = entriesByName(before).get(labelOf(tool))?.id ?? '';
    const earlier = unpaired.get(tool.id) ?? (stillThere.has(namesake) ? undefined : unpaired.get(namesake));
    if (earlier) unpaired.delete(earlier.id);
    return { name: labelOf(tool), before: earlier, after: tool };
  });
  return [...pairs, ...[...unpaired.values()].map((tool) => ({ name: labelOf(tool), before: tool }))];
}

export function toolChanges(before: readonly ToolEntry[], after: readonly ToolEntry[]): ToolPair[] {
  return pairTools(before, after).filter((pair) => pair.before?.text !== pair.after?.text);
}

/** The model reads the tools in order, so moving one is a change too. */
export function isReordered(before: readonly ToolEntry[], after: readonly ToolEntry[]): boolean {
  const kept = pairTools(before, after).flatMap((pair) => (pair.after && pair.before) ?? []);
  const isKept = new Set(kept);
  return before.filter((tool) => isKept.has(tool)).some((tool, index) => tool !== kept[index]);
}
