import { withConfig } from '../config/workspace';
import { equalData, type JsonObject } from '../document/json';
import { memoize } from '../memoize';
import { keepingDeleted } from '../workspace/deleted';
import type { Step, UndoHistory } from '../workspace/undo';
import type { Identified, Workspace } from '../workspace/workspace';
import { followCases } from './follow-cases';
import { followTools } from './follow-tools';
import type { Snapshot } from './snapshot';

interface Design {
  readonly workspace: Workspace;
  readonly undo: UndoHistory;
}

/**
 * Brings a workspace up to date with its project, or gives nothing if it is. The undo history gets the same changes, as
 * if the files had always said so, and so each step still undoes what the user did and nothing else.
 */
export function follow({ workspace, undo }: Design, snapshot: Snapshot): Design | undefined {
  const link = workspace.project;
  if (!link || snapshot.isAwaitingList) return undefined;
  const { tools: followed, toolKeys, updates: toolUpdates } = followTools(workspace, link, snapshot);
  const { cases, links, updates: caseUpdates } = followCases(workspace, link, snapshot);
  const config = snapshot.settings?.config ?? link.config ?? {};
  const configured = withConfig({ ...workspace, tools: followed }, config, link.config);
  const { tools } = configured;
  const project = { ...link, revision: snapshot.revision, toolKeys, cases: links, config: config as JsonObject };
  if (tools === workspace.tools && cases === workspace.cases && equalData(project, link)) return undefined;

  const earlierTools = updating(workspace.tools, tools, (tool) => toolUpdates.get(tool.id)?.(tool) ?? tool);
  const earlierCases = updating(workspace.cases, cases, (each) =>
    caseUpdates.has(each.id) ? { ...each, ...caseUpdates.get(each.id) } : each,
  );
  const rebased = memoize((earlier: Workspace) => ({
    ...earlier,
    tools: earlierTools(earlier.tools),
    cases: earlierCases(earlier.cases),
  }));
  const rebase = (step: Step): Step => ({ ...step, before: rebased(step.before), after: rebased(step.after) });
  return {
    workspace: keepingDeleted(workspace, { ...configured, cases, project }),
    undo: { past: undo.past.map(rebase), future: undo.future.map(rebase) },
  };
}

/** Updates each version of an item once, so that the steps go on sharing what they did not change. */
function updating<Item extends Identified>(
  before: readonly Item[],
  after: readonly Item[],
  update: (item: Item) => Item,
): (items: readonly Item[]) => readonly Item[] {
  const byId = new Map(after.map((item) => [item.id, item]));
  const versions = new Map(before.map((item) => [item, byId.get(item.id) ?? item]));
  return memoize((items: readonly Item[]) =>
    items.map((item) => {
      const updated = versions.get(item) ?? update(item);
      versions.set(item, updated);
      return updated;
    }),
  );
}
