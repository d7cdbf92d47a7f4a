import type { JsonObject } from '../core/document/json';
import type { Operation } from '../core/document/operations';
import type { ParsedDocument } from '../core/document/parse';
import { replay } from '../core/workspace/replay';
import { definitionOf } from '../core/workspace/tools';
import { newId, type ToolEntry, type Workspace } from '../core/workspace/workspace';
import type { Store } from './app';
import type { AppState } from './state';

/** Operations, or a way to work them out from the whole tool. */
export type Edit = readonly Operation[] | ((tool: JsonObject, document: ParsedDocument) => readonly Operation[]);

/**
 * One visit to a field. Each attempt replaces the one before, so it acts on the tool as it was when the visit began:
 * a rename goes from the old name to the latest, and an attempt that is refused leaves nothing behind.
 */
export interface Entry {
  readonly tool: JsonObject;
  /** False once anything else has changed this tool or the undo history, since going back would then undo that too. */
  isCurrent: () => boolean;
  attempt: (edit: Edit) => void;
  /** Puts back what there was, and leaves no undo step. */
  cancel: () => void;
}

/** `apply` edits the workspace that it is given in place of the present one, as a step with that key. */
export function beginEntry(
  { getState, setState }: Store,
  toolId: string,
  apply: (edit: Edit, base: Workspace, coalesce: string) => boolean,
): Entry {
  const key = newId();
  const toolIn = ({ workspace }: AppState): ToolEntry | undefined => workspace.tools.find(({ id }) => id === toolId);
  const start = getState();
  const tool = toolIn(start);
  /** The state after the last attempt, and its workspace without that attempt. */
  let left = start;
  let base = start.workspace;
  const isCurrent = (): boolean => getState().undo === left.undo && toolIn(getState())?.text === toolIn(left)?.text;

  /** Takes in what other tabs have done since the last attempt. */
  function catchUp(): void {
    const now = getState();
    if (now.workspace !== left.workspace) base = replay(now.workspace, left.workspace, base).workspace;
    left = now;
  }

  function cancel(): void {
    if (!isCurrent() || getState().undo === start.undo) return;
    catchUp();
    setState({ workspace: base, undo: start.undo });
    left = getState();
  }

  return {
    tool: (tool && definitionOf(tool)) ?? {},
    isCurrent,
    cancel,
    attempt(edit) {
      catchUp();
      if (apply(edit, base, key)) left = getState();
      else cancel();
    },
  };
}
