import type { Action, Item } from '../../core/advice/action';
import { withAction, withItem } from '../../core/advice/workspace';
import { asDeferred } from '../../core/budget/edits';
import { plural } from '../../core/words';
import type { ToolEntry } from '../../core/workspace/workspace';
import type { App } from '../../store/app';
import { mapWithProgress } from '../../store/long-work';

/** Takes an action for these items, as one undo step. `basis` is the list of tools that it was worked out from. */
export async function takeAction(
  app: App,
  basis: readonly ToolEntry[],
  { kind, title }: Pick<Action, 'kind' | 'title'>,
  items: readonly Item[],
): Promise<void> {
  const byId = new Map(basis.map((tool) => [tool.id, tool]));
  const edited = new Map<ToolEntry, ToolEntry>();
  function edit(item: Item): void {
    const tool = byId.get(item.toolId);
    if (tool && item.fixes) edited.set(tool, withItem(tool, item));
    else if (tool && kind === 'defer') asDeferred(tool);
  }
  if (!(await mapWithProgress(app, title, items, edit))) return;

  // A tool that was edited meanwhile is not in the map, and stays as it is: its fixes may no longer fit.
  const before = app.store.getState().workspace.tools;
  const tools = withAction(before, { kind, items }, (tool) => edited.get(tool) ?? tool);
  const kept = new Set(tools);
  const changed = before.filter((tool) => !kept.has(tool)).length;
  if (changed === 0) return app.actions.notify('Nothing was changed.');
  const announce = `${title}: changed ${plural(changed, 'tool')}.`;
  app.actions.change(title, (workspace) => ({ ...workspace, tools }), { announce });
}
