import type { StoreApi } from 'zustand/vanilla';
import { shallow } from 'zustand/vanilla/shallow';
import type { Path } from '../core/document/json';
import type { Range } from '../core/document/parse';
import type { Connection } from '../core/run/transport';
import {
  type AppState,
  type AutoRun,
  type DesignPane,
  type DialogRequest,
  type EditorMode,
  NO_MODELS,
  type Reveal,
  type SidePane,
  type Toast,
  type View,
} from './state';

/** What this tab shows. None of it is part of the workspace. */
export interface ScreenActions {
  select: (toolId: string) => void;
  /** Opens a tool in the Design view and goes to a place in it. A range can only be shown in the JSON. */
  reveal: (toolId: string, path?: Path, range?: Range) => void;
  revealInJson: (toolId: string, path: Path, range?: Range) => void;
  expireReveal: () => void;
  /** Opens a tool's form beside Evals or Overview, or with no tool closes it. */
  editBeside: (toolId?: string) => void;
  showView: (view: View) => void;
  showPane: (pane: DesignPane) => void;
  togglePane: (pane: SidePane) => void;
  keepPanelSizes: (sizes: AppState['panelSizes']) => void;
  setAutoRun: (patch: Partial<AutoRun>) => void;
  setEditorMode: (mode: EditorMode) => void;
  setExportFormat: (id: string) => void;
  openDialog: (dialog: DialogRequest) => void;
  closeDialog: () => void;
  notify: (message: string, action?: Toast['action']) => void;
  dismissToast: () => void;
  setConnection: (connection: Connection) => void;
}

export function screenActions({ getState, setState }: StoreApi<AppState>): ScreenActions {
  const collapsedExcept = (pane: DesignPane): SidePane[] => getState().collapsed.filter((other) => other !== pane);

  function goTo(toolId: string, path: Path, range: Range | undefined, needsJson: boolean): void {
    const { editorMode, editingBeside, view } = getState();
    const staysBeside = editingBeside && view !== 'design' && !needsJson;
    setState({
      view: staysBeside ? view : 'design',
      narrowPane: 'editor',
      selectedId: toolId,
      dialog: undefined,
      editorMode: needsJson && editorMode === 'form' ? 'both' : editorMode,
      reveal: { toolId, path, range, in: needsJson || (editorMode === 'json' && !staysBeside) ? 'json' : 'form' },
    });
  }

  return {
    select: (selectedId) => setState({ selectedId, reveal: undefined }),
    reveal: (toolId, path = [], range) => goTo(toolId, path, range, range !== undefined),
    revealInJson: (toolId, path, range) => goTo(toolId, path, range, true),
    expireReveal() {
      const { reveal } = getState();
      if (reveal && !reveal.isStale) setState({ reveal: { ...reveal, isStale: true } });
    },
    editBeside: (toolId) =>
      setState({ editingBeside: toolId !== undefined, selectedId: toolId ?? getState().selectedId, reveal: undefined }),
    showView: (view) => setState({ view, reveal: undefined }),
    showPane: (pane) =>
      setState({ view: 'design', narrowPane: pane, collapsed: collapsedExcept(pane), reveal: undefined }),
    togglePane(pane) {
      const { collapsed } = getState();
      setState({ collapsed: collapsed.includes(pane) ? collapsedExcept(pane) : [...collapsed, pane] });
    },
    keepPanelSizes: (sizes) => setState({ panelSizes: { ...getState().panelSizes, ...sizes } }),
    setAutoRun: (patch) => setState({ autoRun: { ...getState().autoRun, ...patch } }),
    setEditorMode: (editorMode) => setState({ editorMode, reveal: undefined }),
    setExportFormat: (exportFormat) => setState({ exportFormat }),
    openDialog: (dialog) => setState({ dialog }),
    closeDialog: () => setState({ dialog: undefined }),
    notify: (message, action) => setState({ toast: { message, action } }),
    dismissToast: () => setState({ toast: undefined }),
    setConnection(connection) {
      // A change stops what is running, so saving the same one again must be none.
      if (!shallow(connection, getState().connection)) setState({ connection, modelList: NO_MODELS });
    },
  };
}

/** The place in a tool that its views should go to now. */
export function revealIn({ reveal }: AppState, toolId: string): Reveal | undefined {
  return reveal?.toolId === toolId && !reveal.isStale ? reveal : undefined;
}
