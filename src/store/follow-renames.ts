import { asString, equalJson, type JsonObject } from '../core/document/json';
import { placesOf, renameArgumentInCases, renameArgumentInMocks, renameToolInCases } from '../core/evals/rename';
import { renameBetween } from '../core/evals/rename-parameter';
import { definitionOf, labelOf } from '../core/workspace/tools';
import type { ToolEntry, Workspace } from '../core/workspace/workspace';

/** Where a tool's name stands while it is being typed. */
interface Renaming {
  /** The last name that was the tool's own. On the way it can be empty, unparsable or another tool's. */
  readonly name: string;
  /** What pointed at that name before this tool took it, perhaps only on its way to a longer one. */
  readonly bystanders?: { readonly calls: ReadonlySet<string>; readonly isForced: boolean };
}

/** A definition, with the cases and mocks that use its parameters' names. */
interface Snapshot extends Pick<Workspace, 'cases'>, Pick<ToolEntry, 'mocks'> {
  readonly definition: JsonObject;
}

interface Trace {
  readonly renaming?: Renaming;
  /** As of the last keystroke that left the JSON whole. */
  readonly latest?: Snapshot;
  /** From before the parameter's name was first touched, so that the names it passes through leave no mark. */
  readonly start?: Snapshot;
}

/** Kept by entry, so that undo takes it back too. */
export class RenameTrail extends WeakMap<ToolEntry, Trace> {}

/** Points eval cases, mocks and the forced tool at an edited tool's new name, and at its renamed parameters. */
export function followRenames(
  workspace: Workspace,
  before: ToolEntry,
  after: ToolEntry,
  trail: RenameTrail,
): Workspace {
  const isOwn = (name: string): boolean =>
    !workspace.tools.some((tool) => tool.id !== after.id && labelOf(tool) === name);
  const trace = trail.get(before) ?? {};
  const { name: held, bystanders } = trace.renaming ?? {};
  const from = held ?? asString(definitionOf(before)?.name);
  const to = asString(definitionOf(after)?.name);
  if (!from) return workspace;

  const { latest, start } = followParameter(
    workspace,
    before,
    after,
    trace,
    after.enabled || isOwn(from) ? from : undefined,
  );
  const { mocks } = latest ?? after;
  let { cases } = latest ?? workspace;
  let { settings } = workspace;
  let renaming: Renaming | undefined;
  if (to !== from && isOwn(from)) {
    if (to && isOwn(to)) {
      renaming = { name: to, bystanders: { calls: placesOf(cases, to), isForced: settings.forcedTool === to } };
      cases = renameToolInCases(cases, from, to, bystanders?.calls);
      if (settings.forcedTool === from && !bystanders?.isForced) settings = { ...settings, forcedTool: to };
    } else {
      renaming = { name: from, bystanders };
    }
  }
  const edited = mocks === after.mocks ? after : { ...after, mocks };
  trail.set(edited, { renaming, latest, start });
  const tools = edited === after ? workspace.tools : workspace.tools.map((tool) => (tool === after ? edited : tool));
  return { ...workspace, tools, cases, settings };
}

/** `nameInCases` is absent when the cases mean another tool by this one's name. */
function followParameter(
  { cases }: Workspace,
  before: ToolEntry,
  after: ToolEntry,
  trace: Trace,
  nameInCases: string | undefined,
): Trace {
  const { mocks } = after;
  const previous = definitionOf(before) ?? trace.latest?.definition;
  const current = previous && { definition: previous, cases, mocks };
  const isUndisturbed = trace.latest?.cases === cases && trace.latest.mocks === mocks;
  const begun = isUndisturbed ? trace.start : undefined;
  const definition = definitionOf(after);
  if (!definition) return { latest: current, start: begun };

  const step = previous && (cases.length > 0 || mocks) && renameBetween(previous, definition);
  if (!current || !step) return { latest: { definition, cases, mocks } };
  const goesOn = begun && renameBetween(begun.definition, previous)?.to === step.from;
  const whole = goesOn && renameBetween(begun.definition, definition);
  if (goesOn && equalJson(begun.definition, definition)) return { latest: begun };
  const [start, rename] = whole ? [begun, whole] : [current, step];
  const latest = {
    definition,
    cases: nameInCases ? renameArgumentInCases(start.cases, nameInCases, rename) : cases,
    mocks: start.mocks && renameArgumentInMocks(start.mocks, rename),
  };
  return { latest, start };
}
