import { type Path, startsWith, toPointer } from '../document/json';
import type { Source } from '../formats/text/source';
import type { ImportedTool, Origin } from '../formats/types';

/** JSON Pointers to the parts of a tool that are in doubt. There are none only when it is known in whole. */
export function unreadPointers({ unread, entry, losses = [], origin }: ImportedTool, source?: Source): string[] {
  const misread = (source?.unread ?? []).flatMap(({ path }) => {
    if (!path) return [];
    return startsWith(path, origin.path) || startsWith(origin.path, path) ? [path] : [];
  });
  const omitted = losses.filter(({ isOmission }) => isOmission).map(({ path }) => path);
  const pointers = [
    ...(unread ?? entry?.unread ?? []).map(({ pointer = '' }) => pointer),
    ...[...misread, ...omitted].map((path) => toPointer(inTool(path.slice(origin.path.length), origin))),
  ];
  return [...new Set(pointers)];
}

/** A path in the tool's own format, as one in Claude's shape. What has no place there puts all of it in doubt. */
function inTool(path: Path, { fields }: Origin): Path {
  if (!fields) return path;
  const [field, start] = Object.entries(fields).find(([, each]) => startsWith(path, each)) ?? [];
  return field && start ? [field, ...path.slice(start.length)] : [];
}
