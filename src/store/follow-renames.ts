import { asString } from '../core/document/json';
import type { Operation } from '../core/document/operations';
import { placesOf, renameArgumentInCases, renameArgumentInMocks, renameToolInCases } from '../core/evals/rename';
import { definitionOf, labelOf } from '../core/workspace/tools';
import type { ToolEntry, Workspace } from '../core/workspace/workspace';

/** Where a tool's name stands while it is being typed. */
interface Renaming {
  /** The last name that was the tool's own. On the way it can be empty, unparsable or another tool's. */
  readonly name: string;
  /** What pointed at that name before this tool took it, perhaps only on its way to a longer one. */
  readonly bystanders?: { readonly calls: ReadonlySet<string>; readonly isForced: boolean };
}

/** Kept by entry, so that undo takes it back too. */
export class RenameTrail extends WeakMap<ToolEntry, Renaming> {}

/** Points eval cases, mocks and the forced tool at an edited tool's new name, and at its renamed parameters. */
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
  let { mocks } = after;
  for (const operation of operations) {
    const [schema, keyword, parameter, deeper] = operation.path;
    if (
      operation.op === 'rename' &&
      schema === 'input_schema' &&
      keyword === 'properties' &&
      parameter !== undefined &&
      deeper === undefined
    ) {
      mocks &&= renameArgumentInMocks(mocks, String(parameter), operation.to);
      if (isInUse(from)) cases = renameArgumentInCases(cases, from, String(parameter), operation.to);
    }
  }

  if (to !== from && isOwn(from)) {
    if (to && isOwn(to)) {
      const calls = placesOf(cases, to);
      trail.set(after, { name: to, bystanders: { calls, isForced: settings.forcedTool === to } });
      cases = renameToolInCases(cases, from, to, bystanders?.calls);
      if (settings.forcedTool === from && !bystanders?.isForced) settings = { ...settings, forcedTool: to };
    } else {
      trail.set(after, { name: from, bystanders });
    }
  }
  const tools =
    mocks === after.mocks
      ? workspace.tools
      : workspace.tools.map((tool) => (tool.id === after.id ? { ...tool, mocks } : tool));
  return { ...workspace, tools, cases, settings };
}
