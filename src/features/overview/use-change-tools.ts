import type { ToolEntry } from '../../core/workspace/workspace';
import { useActions } from '../../store/hooks';

type ChangeTools = (label: string, done: string, update: (tools: readonly ToolEntry[]) => readonly ToolEntry[]) => void;

/** Changes any number of tools as one step, and says so with an offer to undo it. */
export function useChangeTools(): ChangeTools {
  const { change } = useActions();
  return (label, done, update) =>
    change(label, (workspace) => ({ ...workspace, tools: update(workspace.tools) }), { announce: done });
}

export function idsOf(lines: readonly { id: string }[]): Set<string> {
  return new Set(lines.map(({ id }) => id));
}
