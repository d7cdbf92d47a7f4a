import { obstacleTo, type Records, summarize, withCommit } from '../core/workspace/records';
import type { StorageEvents, WorkspaceStorage } from '../core/workspace/storage';
import { newWorkspace } from '../core/workspace/workspace';
import { type App, createApp, type Services } from '../store/app';

export interface Tab extends App {
  /** Saves, as happens a moment after an edit. */
  save(): Promise<void>;
  /** Takes in what other tabs saved, as happens on focus. */
  focus(): Promise<void>;
  /** Gives no time to save. */
  reload(): Promise<Tab>;
}

/** One browser profile, with its storage in memory. Use fake timers, so that a tab saves only when it is told to. */
export function browserProfile() {
  const stored = new Map<string, Records>();
  const commits = new Map<string, number>();
  const deleted = new Map<string, number | undefined>();
  const entries = new Map<string, string>();

  const records: WorkspaceStorage['records'] = {
    list: async () =>
      [...stored].map(([id, all]) => ({
        id,
        deletedAt: deleted.get(id),
        ...summarize(all.get('details'), all.get('order')),
      })),
    read: async (id) => structuredClone(stored.get(id) ?? new Map()),
    countCommits: async (id) => commits.get(id) ?? 0,
    async write(commit) {
      const { workspaceId: id } = commit;
      const obstacle = obstacleTo(commit, stored.get(id) ?? new Map());
      if (obstacle) return obstacle;
      stored.set(id, structuredClone(withCommit(stored.get(id) ?? new Map(), commit)));
      commits.set(id, (commits.get(id) ?? 0) + 1);
      return undefined;
    },
    markDeleted: async (id, time) => void deleted.set(id, time),
    erase: async (id) => [stored, commits, deleted].forEach((map) => map.delete(id)),
  };
  const journal: WorkspaceStorage['journal'] = {
    add: (commit) => Boolean(entries.set(commit.revision, JSON.stringify(commit))),
    read: () => [...entries.values()].map((entry) => JSON.parse(entry)),
    remove: (revision) => void entries.delete(revision),
  };

  async function openTab(place = '{}'): Promise<Tab> {
    let events: StorageEvents;
    const storage: WorkspaceStorage = {
      records,
      journal,
      recallPlace: () => JSON.parse(place),
      rememberPlace(next) {
        place = JSON.stringify(next);
        return true;
      },
      requestPersistence() {},
      listen(listener) {
        events = listener;
      },
    };
    const app = createApp(newWorkspace('Loading'), { storage } as Services);
    const save = app.persistence.refresh;
    await app.persistence.start();
    await save();
    return {
      ...app,
      save,
      focus() {
        events.outsideChange();
        return save();
      },
      reload() {
        events.leaving();
        return openTab(place);
      },
    };
  }
  return { openTab, stored };
}
