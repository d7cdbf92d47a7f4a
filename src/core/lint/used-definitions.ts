import { type Path, toPointer } from '../document/json';
import { refPath } from '../schema/refs';
import type { SchemaNode } from '../schema/walk';
import { nodesWith } from './context';
import { referencesOf } from './references';
import type { ToolContext } from './rule';

export const HOLDERS = ['$defs', 'definitions'];
const ROOT = '';

/** The tool's schemas, without those in definitions that nothing refers to. */
export function usedNodes(context: ToolContext): readonly SchemaNode[] {
  const used = usedDefinitions(context);
  return used ? context.nodes.filter(({ path }) => used.has(ownerOf(path.slice(1)))) : context.nodes;
}

/** The definition that a place in the schema belongs to. */
export function ownerOf(path: Path): string {
  return HOLDERS.includes(String(path[0])) ? toPointer(path.slice(0, 2)) : ROOT;
}

/** Nothing where that is not sure: with anchors, ids or a broken reference, any definition may be the one meant. */
export function usedDefinitions(context: ToolContext): ReadonlySet<string> | undefined {
  if (!HOLDERS.some((holder) => context.nodesByKeyword.has(holder))) return undefined;
  const isDynamic = ['$dynamicRef', '$recursiveRef'].some((keyword) => context.nodesByKeyword.has(keyword));
  if (isDynamic || nodesWith(context, '$id').some((node) => node.parent)) return undefined;

  const schemas = new Set<unknown>([true, false, ...context.nodes.map((node) => node.schema)]);
  const targetsOf = new Map<string, Set<string>>();
  for (const { node, ref, target } of referencesOf(context)) {
    const path = refPath(ref);
    if (!path || !schemas.has(target)) return undefined;
    const owner = ownerOf(node.path.slice(1));
    targetsOf.set(owner, (targetsOf.get(owner) ?? new Set<string>()).add(ownerOf(path)));
  }

  const used = new Set([ROOT]);
  for (const owner of used) for (const target of targetsOf.get(owner) ?? []) used.add(target);
  return used;
}
