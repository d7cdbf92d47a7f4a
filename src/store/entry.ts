import { shallow } from 'zustand/vanilla/shallow';
import type { JsonObject } from '../core/document/json';
import type { Operation } from '../core/document/operations';
import type { ParsedDocument } from '../core/document/parse';
import { newId, type Workspace } from '../core/workspace/workspace';
import type { Store } from './app';

/** Operations, or a way to work them out from the whole tool. */
export type Edit = readonly Operation[] | ((tool: JsonObject, document: ParsedDocument) => readonly Operation[]);

/**
 * One visit to a field. Each attempt replaces the one before, so it acts on the tool as it was when the visit began:
 * a rename goes from the old name to the latest, and an attempt that is refused leaves nothing behind.
 */
export interface Entry {
  readonly tool: JsonObject;
  /** False once anything else has changed the design, since going back would then undo that too. */
  isCurrent: () => boolean;
  attempt: (edit: Edit) => void;
  /** Puts back what there was, and leaves no undo step. */
  cancel: () => void;
}

/** `apply` edits the workspace that it is given in place of the present one, as a step with that key. */
export function beginEntry(
  { getState, setState }: Store,
  tool: JsonObject,
  apply: (edit: Edit, base: Workspace, coalesce: string) => boolean,
): Entry {
  const key = newId();
  const start = getState();
  const { tools, cases, settings } = start.workspace;
  const base = (): Workspace => ({ ...getState().workspace, tools, cases, settings });
  const reach = (): unknown[] => {
    const { workspace, undo } = getState();
    return [workspace.tools, workspace.cases, workspace.settings, undo];
  };
  let left = reach();
  const isCurrent = (): boolean => shallow(left, reach());

  function cancel(): void {
    if (!isCurrent() || getState().undo === start.undo) return;
    setState({ workspace: base(), undo: start.undo });
    left = reach();
  }

  return {
    tool,
    isCurrent,
    cancel,
    attempt(edit) {
      if (apply(edit, base(), key)) left = reach();
      else cancel();
    },
  };
}
