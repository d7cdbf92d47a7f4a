import type { Path } from '../document/json';
import { toolName } from './losses';
import type { ImportedTool, Note, Reading, ReadingLoss } from './types';

/** Notes things about the value at `path`. */
export function noteInto(losses: ReadingLoss[], path: Path): Note {
  return (message, detail) => {
    losses.push({ message, path: [...path, ...(detail?.omitted ?? [])], isOmission: detail !== undefined });
  };
}

/** Reads the tool at `path`, and gives it what was noted meanwhile. If there is none, that goes to `losses`. */
export function readNoting(
  path: Path,
  losses: ReadingLoss[],
  read: (note: Note) => ImportedTool | undefined,
): ImportedTool[] {
  const noted: ReadingLoss[] = [];
  const tool = read(noteInto(noted, path));
  const distinct = new Map(
    noted.map((loss) => [loss.message, tool ? { ...loss, tool: toolName(tool.definition) } : loss]),
  );
  for (const loss of distinct.values()) losses.push(loss);
  if (!tool) return [];
  return [distinct.size > 0 ? { ...tool, losses: [...distinct.values()] } : tool];
}

/** Tools that come with no request around them. */
export function readingOf(tools: readonly ImportedTool[], losses: readonly ReadingLoss[]): Reading {
  return { tools, requests: [{ tools }], settings: {}, losses };
}
