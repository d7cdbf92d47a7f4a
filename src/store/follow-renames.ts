import { asString } from '../core/document/json';
import type { Operation } from '../core/document/operations';
import { renameArgumentInCases, renameToolInCases } from '../core/evals/rename';
import type { ExpectedCall } from '../core/workspace/cases';
import { definitionOf, labelOf } from '../core/workspace/tools';
import type { ToolEntry, Workspace } from '../core/workspace/workspace';

/** Kept by entry, so that undo takes it back too. */
export class RenameTrail {
  /**
   * While a name is being typed it can be empty, unparsable or another tool's. Cases and the forced tool then keep
   * the last name that was the tool's own, which is noted here, and follow once there is a new one.
   */
  readonly heldNames = new WeakMap<ToolEntry, string>();
  /** Calls that expected a name before this tool took it. It may only be on its way to a longer one. */
  readonly bystanders = new WeakMap<ToolEntry, ReadonlySet<ExpectedCall>>();
}

/** Points eval cases and the forced tool at an edited tool's new name, and at its renamed parameters. */
export function followRenames(
  workspace: Workspace,
  before: ToolEntry,
  after: ToolEntry,
  operations: readonly Operation[],
  { heldNames, bystanders }: RenameTrail,
): Workspace {
  const isOwn = (name: string): boolean =>
    !workspace.tools.some((tool) => tool.id !== after.id && labelOf(tool) === name);
  const isInUse = (name: string): boolean => after.enabled || isOwn(name);
  const from = heldNames.get(before) ?? asString(definitionOf(before)?.name);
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
      bystanders.set(after, new Set(cases.flatMap(({ expect }) => expect.filter(({ tool }) => tool === to))));
      cases = renameToolInCases(cases, from, to, bystanders.get(before));
      if (settings.forcedTool === from) settings = { ...settings, forcedTool: to };
    } else {
      heldNames.set(after, from);
    }
  }
  return { ...workspace, cases, settings };
}
