import type { Search } from '../core/budget/deferral';
import type { Path } from '../core/document/json';
import type { Range } from '../core/document/parse';
import type { Report } from '../core/lint/report';
import type { Connection, ListedModel } from '../core/run/transport';
import type { ChosenFolder } from '../core/sync/snapshot';
import type { UndoHistory } from '../core/workspace/undo';
import type { Workspace } from '../core/workspace/workspace';

export type View = 'design' | 'evals' | 'budget';
export type EditorMode = 'form' | 'both' | 'json';
export type SidePane = 'tools' | 'problems' | 'playground';
export type DesignPane = SidePane | 'editor';

/** Features never import each other. They ask for each other's dialogs through the store, with these props. */
export interface DialogProps {
  'api-error': { message?: string };
  builtins: object;
  changes: object;
  call: { toolId: string };
  compare: { toolIds: readonly [string, string] };
  /** `returnTo` is the dialog that sent the user here. */
  connection: { returnTo?: DialogRequest };
  deleted: object;
  draft: object;
  export: { toolId?: string };
  import: { files?: readonly File[]; text?: string; link?: URL };
  improve: { toolIds: readonly string[] };
  /** Without `toolIds`, every custom tool that is on. */
  'make-strict': { toolIds?: readonly string[] };
  'new-workspace': object;
  'open-project': { folder?: ChosenFolder };
  palette: object;
  'project-gaps': object;
  'rename-workspace': object;
  /** Without `ruleId`, the list of all rules. */
  rules: { ruleId?: string; toolId?: string };
  server: object;
  /** Without `toolIds`, the tools that are on are ticked. */
  share: { toolIds?: readonly string[] };
  'save-to-files': object;
  shortcuts: object;
  'suggest-cases': object;
  /** `toolName` is a tool that the search should have found. */
  'tool-search': { search?: Search; toolName?: string };
}

export type DialogRequest = { [Kind in keyof DialogProps]: { kind: Kind } & DialogProps[Kind] }[keyof DialogProps];

export interface Toast {
  readonly message: string;
  readonly action?: { readonly label: string; run(): void };
}

/** A place to bring into view. Each request is a new object, so asking for the same place twice works. */
export interface Reveal {
  readonly toolId: string;
  readonly path: Path;
  readonly range?: Range;
  /** The view that takes the focus. */
  readonly in: 'form' | 'json';
  /** Set once the user has done something else. A view that appears after that must not go there. */
  readonly isStale?: true;
}

/** How far a playground run goes without the user. */
export interface AutoRun {
  readonly answersWithMocks: boolean;
  readonly maxTurns: number;
}

export const MOST_TURNS = 50;

/** What this tab has been given to connect with, whichever connection is in use. */
export interface Credentials {
  readonly apiKey: string;
  readonly baseUrl: string;
  /** Extra headers as typed, one a line. They are as secret as the key. */
  readonly headers: string;
  /** Whether the key and the headers may outlive a reload. Otherwise they are in memory only. */
  readonly keepsKey: boolean;
  /** From the local server's link. It is good only there, until that server stops, so the tab always keeps it. */
  readonly token?: string;
}

export interface ModelList {
  readonly status: 'not-asked' | 'loading' | 'listed' | 'failed';
  readonly models: readonly ListedModel[];
}

export const NO_MODELS: ModelList = { status: 'not-asked', models: [] };

export interface AppState {
  readonly workspace: Workspace;
  /** Counts the moves to another workspace. As a React key, it ends whatever was open for the last one. */
  readonly visit: number;
  readonly undo: UndoHistory;
  /** Absent until the rules have loaded. */
  readonly report?: Report;
  readonly connection: Connection;
  readonly credentials: Credentials;
  /** What the connection's endpoint offers. */
  readonly modelList: ModelList;
  /** Whether an MCP server is connected. The rest is in `live/live.ts`, which loads only then. */
  readonly hasServer?: boolean;
  /** By workspace id, then by field. See `unsent.ts`. */
  readonly unsent: Readonly<Record<string, Readonly<Record<string, string>>>>;

  readonly selectedId?: string;
  readonly view: View;
  readonly editorMode: EditorMode;
  /** The one pane of the Design view that a narrow window shows. */
  readonly narrowPane: DesignPane;
  readonly collapsed: readonly SidePane[];
  /** In pixels, by panel id. Only those that the user has resized are here. */
  readonly panelSizes: Readonly<Record<string, number>>;
  readonly autoRun: AutoRun;
  /** Whether the selected tool's form is open beside Evals and Budget. */
  readonly editingBeside: boolean;
  /** The format that tools last left in. People export the same way again and again. */
  readonly exportFormat: string;
  readonly dialog?: DialogRequest;
  readonly toast?: Toast;
  /** See `long-work.ts`. It has no `share` until it has gone on long enough to show. */
  readonly work?: { readonly label: string; readonly share?: number; readonly cancel: () => void };
  readonly reveal?: Reveal;
}
