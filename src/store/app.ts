import { createStore, type StoreApi } from 'zustand/vanilla';
import type { ListMcpTools } from '../core/formats/mcp';
import type { OpenMcpSession } from '../core/live/server';
import type { Connection, Transport } from '../core/run/transport';
import type { CheckInput } from '../core/schema/check-input';
import type { LocalServer } from '../core/served';
import type { ChosenFolder, FolderHost } from '../core/sync/snapshot';
import type { HistoryStore } from '../core/workspace/history-store';
import type { WorkspaceStorage } from '../core/workspace/storage';
import { NO_HISTORY } from '../core/workspace/undo';
import type { Workspace } from '../core/workspace/workspace';
import { createParts, type Part } from './parts';
import { createPersistence, type Persistence } from './persistence';
import { type ScreenActions, screenActions } from './screen-actions';
import { type AppState, NO_MODELS } from './state';
import { type ToolActions, toolActions } from './tool-actions';
import { type UnsentActions, unsentActions } from './unsent';
import { type WorkspaceActions, workspaceActions } from './workspace-actions';

/** Everything that reaches outside the page. `main.tsx` supplies the real ones. */
export interface Services {
  readonly checkInput: CheckInput;
  /** Loads the SDK on first use. */
  readonly connect: (connection: Connection) => Promise<Transport>;
  readonly listMcpTools: ListMcpTools;
  readonly openMcpSession: OpenMcpSession;
  /** The `toolwright serve` that this page came from. */
  readonly localServer: (token: string) => Promise<LocalServer>;
  /** Reads a folder that was dropped or chosen, away from the page. */
  readonly readFolder: (folder: ChosenFolder, signal: AbortSignal) => Promise<FolderHost>;
  readonly history: HistoryStore;
  readonly storage: WorkspaceStorage;
  /** Runs a task unless another tab is running one of the same name, and says whether it ran. */
  readonly unlessInAnotherTab: (name: string, task: () => Promise<void>) => Promise<boolean>;
}

export type Store = StoreApi<AppState>;
export type Actions = WorkspaceActions & ToolActions & ScreenActions & UnsentActions;

export interface AppCore {
  readonly store: Store;
  /** Always the same object, so it is never a reason to render. */
  readonly actions: Actions;
  readonly services: Services;
}

export interface App extends AppCore {
  readonly persistence: Persistence;
  /** This app's instance of a lazily loaded part. */
  readonly part: <Value>(part: Part<Value>) => Value;
}

/** Builds all of the page's state. Nothing is kept outside it, so two apps share only their services. */
export function createApp(workspace: Workspace, services: Services): App {
  const store = createStore<AppState>(() => ({
    workspace,
    visit: 0,
    undo: NO_HISTORY,
    connection: { kind: 'dry-run' },
    credentials: { apiKey: '', baseUrl: '', headers: '', keepsKey: false },
    modelList: NO_MODELS,
    unsent: {},
    selectedId: workspace.tools[0]?.id,
    view: 'design',
    editorMode: 'both',
    narrowPane: 'editor',
    collapsed: [],
    panelSizes: {},
    autoRun: { answersWithMocks: false, maxTurns: 5 },
    editingBeside: false,
    exportFormat: 'claude',
  }));
  const screen = screenActions(store);
  const changes = workspaceActions(store, screen);
  const actions = { ...screen, ...changes, ...toolActions(store, changes, screen), ...unsentActions(store) };
  const core = { store, services, actions };
  const partOf = createParts(store);
  const app: App = { ...core, persistence: createPersistence(core), part: (part) => partOf(part, app) };
  return app;
}
