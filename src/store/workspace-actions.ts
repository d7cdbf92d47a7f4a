import type { StoreApi } from 'zustand/vanilla';
import { formatCount } from '../core/words';
import { keepingDeleted } from '../core/workspace/deleted';
import { replay } from '../core/workspace/replay';
import { NO_HISTORY, record, type Step, type UndoHistory } from '../core/workspace/undo';
import type { RequestSettings, Workspace } from '../core/workspace/workspace';
import type { ScreenActions } from './screen-actions';
import type { AppState, DialogProps, Toast } from './state';

export interface ChangeOptions {
  /** See `Step.coalesce`. */
  readonly coalesce?: string;
  /** The tool to select afterwards. */
  readonly select?: string;
  /** Says what happened in a toast that offers Undo. */
  readonly announce?: string;
}

export interface WorkspaceActions {
  /** The one way to make an undoable change. However much it changes, it is one step. */
  change: (label: string, update: (workspace: Workspace) => Workspace, options?: ChangeOptions) => void;
  /** For what is saved with the workspace but is not part of its design, and so is not undone. */
  update: (patch: Partial<Pick<Workspace, 'name' | 'prompt' | 'suggestedPrompts' | 'deleted'>>) => void;
  updateSettings: (patch: Partial<RequestSettings>) => void;
  undo: () => void;
  redo: () => void;
  /** Goes to another workspace. Each has its own undo history for as long as the tab is open. */
  openWorkspace: (workspace: Workspace) => void;
  /** Carries on with a later state of this one, as another tab saved it or as its conflict copy. */
  refreshWorkspace: (workspace: Workspace) => void;
}

const ABOUT_NO_WORKSPACE: readonly (keyof DialogProps)[] = [
  'connection',
  'import',
  'new-workspace',
  'open-project',
  'shortcuts',
];

export function workspaceActions({ getState, setState }: StoreApi<AppState>, screen: ScreenActions): WorkspaceActions {
  /** Of the workspaces that this tab has left. */
  const histories = new Map<string, UndoHistory>();

  /** Takes the latest step of one side of the history, and moves it to the other. */
  function travel(side: keyof UndoHistory): void {
    const { workspace: current, undo: history } = getState();
    const step = history[side].at(-1);
    if (!step) return;
    const [from, to, selected, other] =
      side === 'past'
        ? ([step.after, step.before, step.selectedBefore, 'future'] as const)
        : ([step.before, step.after, step.selectedAfter, 'past'] as const);
    const { workspace, kept } = replay(current, from, to);
    const next = { ...history, [side]: history[side].slice(0, -1), [other]: [...history[other], step] };
    const selectedId = selectionIn(workspace, onlyEditedTool(step) ?? selected);
    setState({ workspace, selectedId, undo: next, toast: undefined });
    const others = kept.length > 1 ? ` and ${formatCount(kept.length - 1)} more` : '';
    if (kept.length > 0) screen.notify(`Kept the changes made elsewhere to ${kept[0]}${others}.`);
  }
  const undo = (): void => travel('past');

  function refreshWorkspace(workspace: Workspace): void {
    const { workspace: earlier, selectedId, unsent } = getState();
    const carried = { ...unsent, [workspace.id]: unsent[earlier.id] ?? {} };
    setState({ workspace, selectedId: selectionIn(workspace, selectedId), reveal: undefined, unsent: carried });
  }

  function openWorkspace(workspace: Workspace): void {
    const { workspace: left, undo: history, selectedId, toast, dialog, visit } = getState();
    if (workspace.id === left.id) return refreshWorkspace(workspace);
    histories.set(left.id, history);
    setState({
      workspace,
      visit: visit + 1,
      undo: histories.get(workspace.id) ?? NO_HISTORY,
      selectedId: selectionIn(workspace, selectedId),
      reveal: undefined,
      // These were opened for the workspace that is left, and must not act on this one.
      toast: toast?.action ? undefined : toast,
      dialog: dialog && ABOUT_NO_WORKSPACE.includes(dialog.kind) ? dialog : undefined,
    });
  }

  /** A toast's Undo is for the step that it announced, and no other. */
  const withoutUndo = (toast?: Toast): Toast | undefined => (toast?.action?.run === undo ? undefined : toast);

  return {
    change(label, update, { coalesce, select, announce } = {}) {
      const { workspace: before, selectedId: selectedBefore, undo: history, toast } = getState();
      const after = keepingDeleted(before, update(before));
      if (after === before) return;
      const selectedAfter = selectionIn(after, select ?? selectedBefore);
      const step = { label, before, after, selectedBefore, selectedAfter, coalesce, at: Date.now() };
      setState({
        workspace: after,
        selectedId: selectedAfter,
        undo: record(history, step),
        toast: withoutUndo(toast),
      });
      if (announce) screen.notify(announce, { label: 'Undo', run: undo });
    },
    update: (patch) => setState(({ workspace }) => ({ workspace: { ...workspace, ...patch } })),
    updateSettings: (patch) =>
      setState(({ workspace }) => ({ workspace: { ...workspace, settings: { ...workspace.settings, ...patch } } })),
    undo,
    redo: () => travel('future'),
    openWorkspace,
    refreshWorkspace,
  };
}

function selectionIn({ tools }: Workspace, wanted: string | undefined): string | undefined {
  return tools.some((tool) => tool.id === wanted) ? wanted : tools[0]?.id;
}

/** A fix from the Problems panel can change a tool that is not selected. Undoing it shows that tool. */
function onlyEditedTool({ before, after }: Step): string | undefined {
  const edited = after.tools.filter((tool, index) => tool.text !== before.tools[index]?.text);
  return before.tools.length === after.tools.length && edited.length === 1 ? edited[0]?.id : undefined;
}
