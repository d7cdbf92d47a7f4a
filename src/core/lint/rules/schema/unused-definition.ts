import { SOURCES } from '../../../claude/sources';
import { entriesOf, type Path, toPointer, valueAt } from '../../../document/json';
import { remove } from '../../../document/operations';
import { refPath } from '../../../schema/refs';
import { nameList } from '../../../words';
import { nodesWith } from '../../context';
import { suggestion } from '../../fixes';
import { referencesOf } from '../../references';
import type { ToolContext, ToolRule } from '../../rule';
import { toolTaking } from '../examples';

const HOLDERS = ['$defs', 'definitions'];
const ROOT = '';
const $defs = { address: { type: 'string' } };

export const unusedDefinition: ToolRule = {
  id: 'unused-definition',
  scope: 'tool',
  severity: 'hint',
  title: 'Nothing refers to a definition',
  reason:
    'Generators often copy every definition of an API into each of its tools. Those that no $ref leads to change nothing, but are sent with every request and must still fit the strict subset.',
  alsoReads: 'input_schema',
  source: SOURCES.schemaRules,
  examples: {
    bad: toolTaking({ from: { type: 'string' } }, { $defs }),
    good: toolTaking({ from: { $ref: '#/$defs/address' } }, { $defs }),
  },
  check(context) {
    const holders = HOLDERS.filter((holder) => context.nodesByKeyword.has(holder));
    const used = holders.length > 0 && usedDefinitions(context);
    if (!used) return [];
    return holders.flatMap((holder) => {
      const path = ['input_schema', holder];
      const names = entriesOf(valueAt(context.tool, path)).map(([name]) => name);
      const unused = names.filter((name) => !used.has(ownerOf([holder, name])));
      if (unused.length === 0) return [];
      const them = unused.length === 1 ? 'it' : 'them';
      const removals = unused.length === names.length ? [remove(path)] : unused.map((name) => remove([...path, name]));
      const message = `No parameter uses ${nameList(unused)} in ${holder}. Remove ${them} to save tokens.`;
      // A definition may be waiting for its parameter, so Fix all leaves it.
      return { path, message, fixes: [suggestion('Remove what is unused', ...removals)] };
    });
  },
};

/** The definition that a place in the schema belongs to. */
function ownerOf(path: Path): string {
  return HOLDERS.includes(String(path[0])) ? toPointer(path.slice(0, 2)) : ROOT;
}

/** Nothing where that is not sure: with anchors, ids or a broken reference, any definition may be the one meant. */
function usedDefinitions(context: ToolContext): ReadonlySet<string> | undefined {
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
