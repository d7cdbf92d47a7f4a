import { attempt, succeeds } from '../core/attempt';
import type { HistoryStore } from '../core/workspace/history-store';
import type { StorageEvents, WorkspaceStorage } from '../core/workspace/storage';
import { historyStore, openWhenNeeded, recordStore } from './database';
import { JOURNAL_PREFIX, journal } from './journal';

const PLACE_KEY = 'toolwright.place';

export function browserStorage(): WorkspaceStorage & { readonly history: HistoryStore } {
  const channel = attempt(() => new BroadcastChannel('toolwright'));
  const database = openWhenNeeded();
  let listener: StorageEvents | undefined;

  return {
    records: recordStore(database, (workspaceId) => channel?.postMessage(workspaceId)),
    history: historyStore(database, (error) => listener?.historyFailed(error)),
    journal,

    recallPlace: () =>
      attempt((): unknown => JSON.parse(sessionStorage.getItem(PLACE_KEY) ?? localStorage.getItem(PLACE_KEY) ?? '{}')),

    rememberPlace(place) {
      attempt(() => localStorage.setItem(PLACE_KEY, JSON.stringify({ workspaceId: place.workspaceId })));
      return succeeds(() => sessionStorage.setItem(PLACE_KEY, JSON.stringify(place)));
    },

    // There is no StorageManager over plain HTTP, and a refusal changes nothing that the page could act on.
    requestPersistence: () => void attempt(() => navigator.storage.persist().catch(() => false)),

    listen(events) {
      listener = events;
      // A hidden tab catches up when it is shown.
      const recheck = (workspaceId?: string): void => {
        if (!document.hidden) events.outsideChange(workspaceId);
      };
      channel?.addEventListener('message', ({ data }: MessageEvent<string>) => recheck(data));
      addEventListener('storage', ({ key, newValue }) => {
        if (key?.startsWith(JOURNAL_PREFIX) && newValue) recheck();
      });
      addEventListener('focus', () => recheck());
      document.addEventListener('visibilitychange', () => (document.hidden ? events.hidden() : recheck()));
      // Only beforeunload can ask the user to stay, and only pagehide fires on phones.
      addEventListener('beforeunload', (event) => {
        if (!events.leaving()) event.preventDefault();
      });
      addEventListener('pagehide', () => events.leaving());
    },
  };
}
