import { startsWith } from '../document/json';
import { groupBy } from '../group-by';
import type { PlannedChange } from '../source/plan';
import { ownChanges, withIncoming } from '../workspace/upstream';
import type { ToolEntry, Workspace } from '../workspace/workspace';
import { isLinked, unsavedChanges } from './edited';

/** Takes back these edits and no others. Gives nothing if one is not to a field of a single known tool. */
export function withoutEdits(workspace: Workspace, edits: readonly PlannedChange[]): Workspace | undefined {
  const { project, tools } = workspace;
  const edited = groupBy(
    tools.filter((tool) => project && isLinked(tool, project) && unsavedChanges(tool).length > 0),
    ({ origin }) => origin?.name,
  );
  const reverted = new Map<ToolEntry, ToolEntry>();
  for (const [name, own] of groupBy(edits, ({ tool }) => tool)) {
    const [tool, namesake] = edited.get(name) ?? [];
    if (!tool || namesake || own.some(({ path }) => path.length === 0)) return undefined;
    const changes = unsavedChanges(tool).filter(({ path: [, ...field] }) =>
      own.some(({ path }) => startsWith(path, field) || startsWith(field, path)),
    );
    const next = withIncoming(tool, changes);
    // With nothing else edited, its keys get their order back too.
    reverted.set(tool, ownChanges(next).length > 0 ? next : { ...next, text: tool.origin?.text ?? next.text });
  }
  return { ...workspace, tools: tools.map((tool) => reverted.get(tool) ?? tool) };
}
