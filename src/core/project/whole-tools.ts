import { startsWith } from '../document/json';
import { ImportError } from '../formats/import-error';
import { toolName } from '../formats/losses';
import type { Imported, ImportedTool } from '../formats/types';

/** Leaves out each tool with a misread value, as a loss. A misread value elsewhere may concern any tool, and is refused. */
export function wholeTools(imported: Imported): Imported {
  const { source, tools, requests, losses, workspace } = imported;
  if (!source) return imported;
  const misread = new Set<ImportedTool>();
  const omissions = source.unread.map(({ path, reason, start }) => {
    const error = new ImportError(reason, source.positionAt(start));
    const holders = path ? tools.filter(({ origin }) => startsWith(path, origin.path)) : [];
    for (const tool of holders) misread.add(tool);
    if (workspace || misread.size === tools.length || (path && holders.length === 0)) throw error;
    const tool = holders[0] && toolName(holders[0].definition);
    return { message: `Left out. ${error.message}`, tool, path: path ?? [], isOmission: true };
  });
  if (omissions.length === 0) return imported;
  const isWhole = (tool: ImportedTool): boolean => !misread.has(tool);
  return {
    ...imported,
    tools: tools.filter(isWhole),
    requests: requests.map((request) => ({ ...request, tools: request.tools.filter(isWhole) })),
    losses: [...omissions, ...losses],
  };
}
