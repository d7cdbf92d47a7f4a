import { uniqueName } from '../../core/words';
import { hasExpired } from '../../core/workspace/deleted';
import { exampleWorkspace } from '../../core/workspace/example';
import type { WorkspaceSummary } from '../../core/workspace/storage';
import { newId, newWorkspace, type Workspace } from '../../core/workspace/workspace';
import type { AppCore } from '../app';
import { UnreadableWorkspace } from './saver';
import type { Session } from './session';

const UNTITLED = 'Untitled workspace';

/** The list of workspaces. It goes on working, in memory, while storage does not. */
export interface Library {
  /** Opens a workspace as a new one, under a name that no other has. Without one, it is empty. */
  add: (workspace?: Workspace) => void;
  /** Opens the workspace that has this one's id, or else adds this one. After a deletion it starts afresh. */
  openOrAdd: (workspace: Workspace) => Promise<void>;
  addExample: () => void;
  /** Copies the open workspace, without its conversations, eval runs and deleted items. */
  duplicate: () => void;
  open: (id: string) => Promise<void>;
  remove: (id: string) => Promise<void>;
  restore: (id: string) => Promise<void>;
  erase: (id: string) => Promise<void>;
}

/** The steps that persistence runs as part of its own tasks. */
interface LibrarySteps {
  /** Says whether storage could be read. */
  relist: () => Promise<boolean>;
  /** Opens the first workspace that can be read, and says whether there was one. */
  openAny: (preferredId?: string) => Promise<boolean>;
  leaveIfDeleted: () => Promise<void>;
  eraseExpired: () => Promise<void>;
}

export function createLibrary(
  { store, actions, services: { storage } }: AppCore,
  { state, saver, run }: Session,
): Library & LibrarySteps {
  /** Deletions that storage did not take. */
  const deletedHere = new Map<string, number>();
  const summaries = (): readonly WorkspaceSummary[] => state.getState().workspaces;
  const kept = (): WorkspaceSummary[] => summaries().filter(({ deletedAt }) => deletedAt === undefined);

  async function relist(): Promise<boolean> {
    // A failure to read shows as a failure to save.
    const stored = await storage.records.list().catch(() => undefined);
    const byId = new Map(stored?.map((summary) => [summary.id, summary]));
    for (const { id, name, tools } of saver.unsaved()) {
      byId.set(id, { ...byId.get(id), id, name, toolCount: tools.length });
    }
    const workspaces = [...byId.values()]
      .map((summary) => ({ ...summary, deletedAt: deletedHere.get(summary.id) ?? summary.deletedAt }))
      .sort((a, b) => a.name.localeCompare(b.name));
    state.setState({ workspaces });
    return stored !== undefined;
  }

  function add(workspace = newWorkspace(UNTITLED), id = newId()): void {
    const name = uniqueName(workspace.name, (candidate) => kept().some((other) => other.name === candidate), ' ');
    actions.openWorkspace({ ...workspace, id, name });
  }

  async function tryToOpen(id: string): Promise<boolean> {
    try {
      const workspace = await saver.load(id);
      actions.openWorkspace(workspace);
      const deleted = workspace.deleted.filter(({ deletedAt }) => !hasExpired(deletedAt));
      if (deleted.length < workspace.deleted.length) actions.update({ deleted });
      return true;
    } catch (error) {
      if (!(error instanceof UnreadableWorkspace)) throw error;
      state.setState({ unreadable: error });
      return false;
    }
  }

  async function openAny(preferredId?: string): Promise<boolean> {
    const candidates = kept().sort((a, b) => Number(b.id === preferredId) - Number(a.id === preferredId));
    for (const { id } of candidates) if (await tryToOpen(id)) return true;
    return false;
  }

  /** Leaves a deleted workspace if it is the open one, and offers it back. */
  async function announceDeletion(id: string, where = ''): Promise<void> {
    const { name } = summaries().find((summary) => summary.id === id) ?? store.getState().workspace;
    if (id === store.getState().workspace.id && !(await openAny())) add();
    actions.notify(`Deleted “${name}”${where}`, { label: 'Undo', run: () => void restore(id) });
  }

  /** A button may have been drawn before another tab changed the list, so this looks again, and says if it has. */
  async function isStill(id: string, ...expected: ('kept' | 'deleted')[]): Promise<boolean> {
    if (!(await relist())) return true;
    const summary = summaries().find((other) => other.id === id);
    const found = summary && (summary.deletedAt === undefined ? 'kept' : 'deleted');
    if (found && expected.includes(found)) return true;
    actions.notify(`That workspace has been ${found === 'kept' ? 'restored' : (found ?? 'erased')} in another tab.`);
    return false;
  }

  function restore(id: string): Promise<void> {
    return run(async () => {
      if (!(await isStill(id, 'deleted', 'kept'))) return;
      if (!deletedHere.delete(id)) await storage.records.markDeleted(id, undefined);
      await relist();
      await tryToOpen(id);
    });
  }

  return {
    add: (workspace) => add(workspace),
    openOrAdd: (workspace) =>
      run(async () => {
        await relist();
        const known = kept().find(({ id }) => id.startsWith(workspace.id));
        if (known && (await tryToOpen(known.id))) return;
        add(
          workspace,
          uniqueName(workspace.id, (id) => summaries().some((other) => other.id === id)),
        );
      }),
    restore,
    relist,
    openAny,
    addExample: () => add(exampleWorkspace()),
    duplicate() {
      const { workspace } = store.getState();
      add({ ...workspace, name: `${workspace.name} copy`, deleted: [] });
    },
    open: (id) => run(async () => (await isStill(id, 'kept')) && tryToOpen(id)),

    remove: (id) =>
      run(async () => {
        await storage.records.markDeleted(id, Date.now()).catch(() => deletedHere.set(id, Date.now()));
        if (state.getState().unreadable?.workspace.id === id) state.setState({ unreadable: undefined });
        await relist();
        await announceDeletion(id);
      }),

    erase: (id) =>
      run(async () => {
        if (!(await isStill(id, 'deleted'))) return;
        saver.drop(id);
        actions.dismissToast();
        await storage.records.erase(id).finally(relist);
      }),

    async leaveIfDeleted() {
      const { id } = store.getState().workspace;
      const isDeleted = summaries().some((summary) => summary.id === id && summary.deletedAt !== undefined);
      if (isDeleted) await announceDeletion(id, ' in another tab');
    },

    async eraseExpired() {
      const expired = summaries().filter(({ deletedAt }) => deletedAt && hasExpired(deletedAt));
      for (const { id } of expired) await storage.records.erase(id);
      await relist();
    },
  };
}
