import { startsWith } from '../document/json';
import { ImportError } from './import-error';
import { toolName } from './losses';
import { type ReadOptions, readTools } from './read';
import type { Imported, ImportedTool } from './types';

/** Leaves out each tool with a misread value, as a loss. A misread value elsewhere may concern any tool, and is refused. */
export async function readWholeTools(text: string, options: ReadOptions): Promise<Imported> {
  const imported = await readTools(text, { ...options, isLenient: true });
  const { source, tools, requests, losses, workspace } = imported;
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
