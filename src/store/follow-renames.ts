import { asString } from '../core/document/json';
import type { Operation } from '../core/document/operations';
import { renameArgumentInCases, renameToolInCases } from '../core/evals/rename';
import type { ExpectedCall } from '../core/workspace/cases';
import { definitionOf, labelOf } from '../core/workspace/tools';
import type { ToolEntry, Workspace } from '../core/workspace/workspace';

/** Where a tool's name stands while it is being typed. */
interface Renaming {
  /** The last name that was the tool's own. On the way it can be empty, unparsable or another tool's. */
  readonly name: string;
  /** What pointed at that name before this tool took it, perhaps only on its way to a longer one. */
  readonly bystanders?: { readonly calls: ReadonlySet<ExpectedCall>; readonly isForced: boolean };
}

/** Kept by entry, so that undo takes it back too. */
export class RenameTrail extends WeakMap<ToolEntry, Renaming> {}

/** Points eval cases and the forced tool at an edited tool's new name, and at its renamed parameters. */
export function followRenames(
  workspace: Workspace,
  before: ToolEntry,
  after: ToolEntry,
  operations: readonly Operation[],
  trail: RenameTrail,
): Workspace {
  const isOwn = (name: string): boolean =>
    !workspace.tools.some((tool) => tool.id !== after.id && labelOf(tool) === name);
  const isInUse = (name: string): boolean => after.enabled || isOwn(name);
  const { name: held, bystanders } = trail.get(before) ?? {};
  const from = held ?? asString(definitionOf(before)?.name);
  const to = asString(definitionOf(after)?.name);
  if (!from) return workspace;

  let { cases, settings } = workspace;
  for (const operation of operations) {
    const [schema, keyword, parameter, deeper] = operation.path;
    if (
      operation.op === 'rename' &&
      schema === 'input_schema' &&
      keyword === 'properties' &&
      parameter !== undefined &&
      deeper === undefined &&
      isInUse(from)
    ) {
      cases = renameArgumentInCases(cases, from, String(parameter), operation.to);
    }
  }

  if (to !== from && isOwn(from)) {
    if (to && isOwn(to)) {
      const calls = new Set(cases.flatMap(({ expect }) => expect.filter(({ tool }) => tool === to)));
      trail.set(after, { name: to, bystanders: { calls, isForced: settings.forcedTool === to } });
      cases = renameToolInCases(cases, from, to, bystanders?.calls);
      if (settings.forcedTool === from && !bystanders?.isForced) settings = { ...settings, forcedTool: to };
    } else {
      trail.set(after, { name: from, bystanders });
    }
  }
  return { ...workspace, cases, settings };
}
