import type { Commit, Obstacle, Records } from './records';

export interface WorkspaceSummary {
  readonly id: string;
  readonly name: string;
  readonly toolCount: number;
  readonly deletedAt?: number;
}

/** Each method rejects when storage is full or unavailable. */
export interface RecordStore {
  list(): Promise<WorkspaceSummary[]>;
  read(workspaceId: string): Promise<Records>;
  /** How many commits a workspace has had: a cheap way to tell whether it is worth reading again. */
  countCommits(workspaceId: string): Promise<number>;
  /** Looks for an obstacle and writes in one transaction. */
  write(commit: Commit): Promise<Obstacle | undefined>;
  /** Without a time, restores the workspace. */
  markDeleted(workspaceId: string, time: number | undefined): Promise<void>;
  /** Removes the workspace and its history for good. */
  erase(workspaceId: string): Promise<void>;
}

/** Synchronous storage for what a closing tab had no time to save. Never throws. */
export interface Journal {
  /** Says whether it was kept. */
  add(commit: Commit): boolean;
  read(): Commit[];
  remove(revision: string): void;
}

export interface StorageEvents {
  /** Another tab may have saved something: in this workspace, if one is named. */
  outsideChange(workspaceId?: string): void;
  hidden(): void;
  /** The page is about to go. Returning false asks the user to stay. */
  leaving(): boolean;
  historyFailed(error: unknown): void;
}

/** All that saving needs from the browser. */
export interface WorkspaceStorage {
  readonly records: RecordStore;
  readonly journal: Journal;
  /** Where this tab was before a reload. A new tab gets only the workspace that was open last. */
  recallPlace(): unknown;
  /** Says whether it was kept. */
  rememberPlace(place: { readonly workspaceId: string; readonly unsent?: object }): boolean;
  /** Asks the browser not to evict the data when the disk runs low. */
  requestPersistence(): void;
  listen(events: StorageEvents): void;
}
