import { createStore, type StoreApi } from 'zustand/vanilla';
import { messageOf } from '../../core/words';
import type { WorkspaceSummary } from '../../core/workspace/storage';
import type { Workspace } from '../../core/workspace/workspace';
import type { AppCore } from '../app';
import { Saver, type UnreadableWorkspace } from './saver';

/** Keystrokes within this time are saved together. The journal covers a tab that closes sooner. */
const SAVE_DELAY_MS = 200;

export interface SaveFailure {
  readonly kind: 'full' | 'unavailable' | 'outdated';
  readonly detail?: string;
}

export interface ConflictCopy {
  readonly copy: Pick<Workspace, 'id' | 'name'>;
  readonly original: Pick<Workspace, 'id' | 'name'>;
}

export interface SavingState {
  readonly workspaces: readonly WorkspaceSummary[];
  readonly hasUnsaved: boolean;
  readonly failure?: SaveFailure;
  /** The workspaces are safe, but a conversation or an eval result was not kept. */
  readonly historyFailure?: SaveFailure;
  readonly conflict?: ConflictCopy;
  readonly unreadable?: UnreadableWorkspace;
}

/** This tab's dealings with storage: when to save and to look again, and what to tell the user. */
export interface Session {
  readonly state: StoreApi<SavingState>;
  readonly saver: Saver;
  /** Runs a task after all earlier ones, then saves, and shows how that went. Never rejects. */
  run: (task?: () => Promise<unknown>) => Promise<void>;
  saveSoon: () => void;
}

export function createSession({ store, actions, services: { storage } }: AppCore): Session {
  const state = createStore<SavingState>(() => ({ workspaces: [], hasUnsaved: false }));
  const openId = (): string => store.getState().workspace.id;
  let queue = Promise.resolve();
  let timer: ReturnType<typeof setTimeout> | undefined;

  const saver = new Saver(storage, {
    replaced(workspace) {
      if (workspace.id === openId()) actions.refreshWorkspace(workspace);
    },
    copied(copy, original, wasThisTab) {
      if (wasThisTab && original.id === openId()) actions.refreshWorkspace(copy);
      state.setState({ conflict: { copy, original } });
    },
  });

  function run(task?: () => Promise<unknown>): Promise<void> {
    queue = queue.then(async () => {
      const taskFailure = await task?.().then(() => undefined, failureOf);
      const saveFailure = await saver.save().then(() => undefined, failureOf);
      saver.keepOnly(openId());
      state.setState({
        hasUnsaved: saver.unsaved().length > 0,
        failure: saver.isOutdated() ? { kind: 'outdated' } : (saveFailure ?? taskFailure),
      });
    });
    return queue;
  }

  function saveSoon(): void {
    if (!state.getState().hasUnsaved) state.setState({ hasUnsaved: true });
    timer ??= setTimeout(() => {
      timer = undefined;
      void run();
    }, SAVE_DELAY_MS);
  }

  return { state, saver, run, saveSoon };
}

export function failureOf(error: unknown): SaveFailure {
  const isFull = error instanceof Error && error.name === 'QuotaExceededError';
  return { kind: isFull ? 'full' : 'unavailable', detail: messageOf(error) };
}
