import { useStore } from 'zustand';
import type { Workspace } from '../core/workspace/workspace';
import type { AppCore } from './app';
import { useApp } from './hooks';
import { createLibrary, type Library } from './saving/library';
import { rememberPlace, returnToPlace } from './saving/place';
import { createSession, failureOf, type SavingState, type Session } from './saving/session';

const RETRY_DELAY_MS = 500;

export interface Persistence extends Library {
  readonly state: Session['state'];
  /** Opens the workspace that this tab had last, or the example, and from then on saves whatever is open. */
  start: () => Promise<void>;
  /** Saves what is unsaved and reads the list of workspaces again. */
  refresh: () => Promise<void>;
  /** Saves, and takes in what other tabs have saved. */
  catchUp: () => Promise<void>;
  unsaved: () => Workspace[];
  dismiss: (notice: 'conflict' | 'unreadable' | 'historyFailure') => void;
}

export function createPersistence(app: AppCore): Persistence {
  const { store, services } = app;
  const { storage } = services;
  const session = createSession(app);
  const { state, saver, run, saveSoon } = session;
  const { relist, openAny, leaveIfDeleted, eraseExpired, ...library } = createLibrary(app, session);
  const refresh = (): Promise<void> => run(relist);
  let hasAskedForPersistence = false;
  let isSyncWaiting = false;

  /** Takes in what other tabs have done. */
  function sync(): void {
    if (isSyncWaiting) return;
    isSyncWaiting = true;
    void run(async () => {
      isSyncWaiting = false;
      await saver.save().finally(relist);
      await saver.recover();
      if (!(await saver.catchUp(store.getState().workspace.id))) setTimeout(sync, RETRY_DELAY_MS);
      await leaveIfDeleted();
    });
  }

  function onChange(workspace: Workspace, previous: Workspace): void {
    saver.hold(workspace);
    saveSoon();
    const isSwitch = workspace.id !== previous.id;
    if (isSwitch) rememberPlace(app);
    if (isSwitch || workspace.name !== previous.name) void refresh();
    // Not before the first edit, since some browsers put the question to the user.
    if (!isSwitch && !hasAskedForPersistence) {
      hasAskedForPersistence = true;
      storage.requestPersistence();
    }
  }

  async function start(): Promise<void> {
    const lastId = returnToPlace(app);
    await saver.recover();
    await relist();
    store.subscribe(({ workspace }, { workspace: previous }) => {
      if (workspace !== previous) onChange(workspace, previous);
    });
    const hasOpened = await openAny(lastId).catch(() => false);
    if (!hasOpened) library.addExample();

    storage.listen({
      outsideChange: (id) => (id === undefined || id === store.getState().workspace.id ? sync() : void refresh()),
      hidden() {
        rememberPlace(app);
        void run();
      },
      leaving() {
        const isJournalled = saver.writeJournal();
        return rememberPlace(app) && isJournalled;
      },
      historyFailed: (error) => state.setState({ historyFailure: failureOf(error) }),
    });
    void run(eraseExpired);
    // Another tab may have saved while this one was loading.
    sync();
  }

  return {
    ...library,
    state,
    start,
    refresh,
    catchUp: () => run(() => saver.save().then(() => saver.catchUp(store.getState().workspace.id))),
    unsaved: () => saver.unsaved(),
    dismiss: (notice) => state.setState({ [notice]: undefined }),
  };
}

export function usePersistence(): Persistence {
  return useApp().persistence;
}

export function useSavingState<Value>(selector: (state: SavingState) => Value): Value {
  return useStore(usePersistence().state, selector);
}
