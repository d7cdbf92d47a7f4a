import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import { attempt } from '../core/attempt';
import type { HistoryKind, HistoryStore } from '../core/workspace/history-store';
import { FORMAT_VERSION } from '../core/workspace/migrations';
import { dataOf, obstacleTo, recordOf, summarize } from '../core/workspace/records';
import type { RecordStore, WorkspaceSummary } from '../core/workspace/storage';

interface Schema extends DBSchema {
  records: { key: [workspaceId: string, key: string]; value: unknown };
  history: { key: [workspaceId: string, kind: HistoryKind, id: string]; value: unknown };
  commits: { key: string; value: number };
  /** When each deleted workspace was deleted. */
  deleted: { key: string; value: number };
}

const STORES = ['records', 'history', 'commits', 'deleted'] as const;

type Database = () => Promise<IDBPDatabase<Schema>>;

/** Versions belong to records, not to the database, so an older Toolwright can still offer newer ones as a download. */
export function openWhenNeeded(): Database {
  let connection: ReturnType<Database> | undefined;
  const forget = (): void => (connection = undefined);
  return async () => {
    connection ??= openDB<Schema>('toolwright', undefined, {
      upgrade: (created) => STORES.forEach((name) => created.createObjectStore(name)),
      blocking(_current, _wanted, event) {
        (event.target as IDBDatabase).close();
        forget();
      },
      terminated: forget,
    });
    connection.catch(forget);
    return connection;
  };
}

/** Every key that starts with these parts. An array sorts after any text. */
function under(...parts: string[]): IDBKeyRange {
  return IDBKeyRange.bound(parts, [...parts, []]);
}

const BATCH = 200;

/** Thousands of requests at once would freeze the page. Each batch follows the last reply, so the transaction stays open. */
async function inBatches<Item, Result>(
  items: readonly Item[],
  ask: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let at = 0; at < items.length; at += BATCH) {
    results.push(...(await Promise.all(items.slice(at, at + BATCH).map(ask))));
  }
  return results;
}

export function recordStore(database: Database, onWritten: (workspaceId: string) => void): RecordStore {
  return {
    async list() {
      const transaction = (await database()).transaction(['records', 'deleted']);
      const records = transaction.objectStore('records');
      const summaries: WorkspaceSummary[] = [];
      let key = await records.getKey(IDBKeyRange.lowerBound([]));
      while (key) {
        const [id] = key;
        const [details, order, deletedAt] = await Promise.all([
          records.get([id, 'details']),
          records.get([id, 'order']),
          transaction.objectStore('deleted').get(id),
        ]);
        summaries.push({ id, deletedAt, ...summarize(details, order) });
        key = await records.getKey(IDBKeyRange.lowerBound([id, []]));
      }
      return summaries;
    },

    async read(workspaceId) {
      const { store } = (await database()).transaction('records');
      const range = under(workspaceId);
      const [keys, values] = await Promise.all([store.getAllKeys(range), store.getAll(range)]);
      return new Map(keys.map(([, key], index) => [key, values[index]]));
    },

    countCommits: async (workspaceId) => (await (await database()).get('commits', workspaceId)) ?? 0,

    async write(commit) {
      const { workspaceId, changes } = commit;
      const transaction = (await database()).transaction(['records', 'commits'], 'readwrite');
      const store = transaction.objectStore('records');
      const commits = transaction.objectStore('commits');
      const { done } = transaction;
      // Whichever request fails first carries the same error.
      done.catch(() => {});
      const found = await inBatches(changes, async ({ key }) => [key, await store.get([workspaceId, key])] as const);
      const obstacle = obstacleTo(commit, new Map(found.filter(([, record]) => record !== undefined)));
      if (obstacle) return obstacle;

      const count = commits.get(workspaceId).then((before = 0) => commits.put(before + 1, workspaceId));
      const writes = inBatches(changes, async ({ key, data }) =>
        data === undefined ? store.delete([workspaceId, key]) : store.put(recordOf(commit, data), [workspaceId, key]),
      );
      try {
        await Promise.all([count, writes, done]);
      } catch (error) {
        // A put that throws does not abort its transaction, and half a commit is a damaged workspace.
        attempt(() => transaction.abort());
        throw transaction.error ?? error;
      }
      onWritten(workspaceId);
      return undefined;
    },

    async markDeleted(workspaceId, time) {
      const opened = await database();
      await (time === undefined ? opened.delete('deleted', workspaceId) : opened.put('deleted', time, workspaceId));
      onWritten(workspaceId);
    },

    async erase(workspaceId) {
      const transaction = (await database()).transaction(STORES, 'readwrite');
      await Promise.all([
        transaction.objectStore('records').delete(under(workspaceId)),
        transaction.objectStore('history').delete(under(workspaceId)),
        transaction.objectStore('commits').delete(workspaceId),
        transaction.objectStore('deleted').delete(workspaceId),
        transaction.done,
      ]);
      onWritten(workspaceId);
    },
  };
}

export function historyStore(database: Database, onFailure: (error: unknown) => void): HistoryStore {
  return {
    async list(workspaceId, kind) {
      const records = await database()
        .then((opened) => opened.getAll('history', under(workspaceId, kind)))
        .catch(() => []);
      // A damaged or newer record stays where it is, unlisted.
      return records.flatMap((record) => {
        const data = attempt(() => dataOf(kind, record));
        return data ? [data] : [];
      });
    },

    put: (workspaceId, kind, id, data) =>
      database()
        .then((opened) => opened.put('history', { version: FORMAT_VERSION, data }, [workspaceId, kind, id]))
        .then(() => {}, onFailure),

    remove: (workspaceId, kind, ids) =>
      database()
        .then(async (opened) => {
          const { store, done } = opened.transaction('history', 'readwrite');
          await Promise.all([...ids.map((id) => store.delete([workspaceId, kind, id])), done]);
        })
        .catch(onFailure),
  };
}
