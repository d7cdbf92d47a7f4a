import { pairTools as pairSubjects } from '../diff/pairs';
import { subjectOf } from '../lint/target';
import { labelOf } from '../workspace/tools';
import type { ToolEntry } from '../workspace/workspace';

export interface ToolPair {
  readonly name: string;
  /** Absent for a tool that was added or switched on. */
  readonly before?: ToolEntry;
  readonly after?: ToolEntry;
}

/** Tools pair up by id, which survives a rename, or else by name, which survives a fresh import. */
export function pairTools(before: readonly ToolEntry[], after: readonly ToolEntry[]): ToolPair[] {
  const entries = new Map([...before, ...after].map((tool) => [subjectOf(tool), tool]));
  return pairSubjects(before.map(subjectOf), after.map(subjectOf), true).map(({ base, head }) => {
    const [then, now] = [base && entries.get(base), head && entries.get(head)];
    const last = now ?? then;
    return { name: last ? labelOf(last) : '', before: then, after: now };
  });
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
