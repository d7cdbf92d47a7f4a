import type { Difference } from '../document/three-way';
import { memoize } from '../memoize';
import type { ProjectLink } from '../workspace/project-link';
import type { ToolOrigin } from '../workspace/tool-origin';
import { ownChanges } from '../workspace/upstream';
import type { ToolEntry } from '../workspace/workspace';

/** How a client sends an MCP tool. Its server has no say in these, so they are no edits to its source. */
export const CLIENTS_FIELDS: readonly string[] = ['defer_loading', 'cache_control', 'strict'];

export type LinkedTool = ToolEntry & { readonly origin: ToolOrigin };

export function isLinked(tool: ToolEntry, { name }: Pick<ProjectLink, 'name'>): tool is LinkedTool {
  return tool.origin?.catalogue === name && (tool.origin.kind === 'source' || tool.origin.kind === 'server');
}

/** What the user changed in a tool that its files do not say yet. */
export const unsavedChanges: (tool: ToolEntry) => Difference[] = memoize((tool: ToolEntry) =>
  ownChanges(tool).filter(
    ({ path: [part, field] }) =>
      !(tool.origin?.extras && part === 'definition' && CLIENTS_FIELDS.includes(String(field))),
  ),
);
