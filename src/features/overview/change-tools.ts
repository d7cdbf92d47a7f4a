import { memoize } from '../../core/memoize';
import { definitionOf } from '../../core/workspace/tools';
import type { ToolEntry } from '../../core/workspace/workspace';
import type { App } from '../../store/app';
import { mapWithProgress } from '../../store/long-work';

type Tools = readonly ToolEntry[];

/** Changes any number of tools as one step, and says so with an offer to undo it. */
export function changeTools({ actions }: App, label: string, done: string, update: (tools: Tools) => Tools): void {
  actions.change(label, (workspace) => ({ ...workspace, tools: update(workspace.tools) }), { announce: done });
}

interface Each {
  readonly of: readonly { id: string }[];
  readonly edit: (tool: ToolEntry) => ToolEntry;
  /** For a change that does more than that edit, which must then remember its own results. */
  readonly update?: (tools: Tools, ids: ReadonlySet<string>) => Tools;
}

/** The same for an edit to each of many tools, which is worked out in slices first. */
export async function changeEach(app: App, label: string, done: string, { of, edit, update }: Each): Promise<void> {
  const ids = new Set(of.map(({ id }) => id));
  const edited = memoize((tool: ToolEntry) => (ids.has(tool.id) && definitionOf(tool) ? edit(tool) : tool));
  if (!(await mapWithProgress(app, label, app.store.getState().workspace.tools, edited))) return;
  changeTools(app, label, done, (tools) => update?.(tools, ids) ?? tools.map(edited));
}
