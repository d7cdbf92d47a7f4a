import { type FSWatcher, watch } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../core/attempt';

/** An editor's save or a checkout is a burst of events, and the files are whole only at its end. */
const QUIET_MS = 60;
/** A file that is written without pause, such as a log, must not put the look off for ever. */
const LONGEST_WAIT_MS = 400;
const POLL_MS = 800;

export interface Watcher {
  /** Watches these folders from now on, each without its own folders. */
  cover(folders: readonly string[]): void;
}

/** Watches folders rather than files, which outlasts a save by renaming. A recursive watch would take in all of node_modules. */
export function watchFolders(root: string, onChange: () => void, signal?: AbortSignal): Watcher {
  let watchers = new Map<string, FSWatcher | undefined>();
  let timer: NodeJS.Timeout | undefined;
  let deadline = Infinity;

  function lookIn(delayMs: number): void {
    clearTimeout(timer);
    timer = setTimeout(() => {
      deadline = Infinity;
      onChange();
    }, delayMs).unref();
  }

  function changed(): void {
    deadline = Math.min(deadline, Date.now() + LONGEST_WAIT_MS);
    lookIn(Math.min(QUIET_MS, Math.max(0, deadline - Date.now())));
  }

  function start(folder: string): FSWatcher | undefined {
    // It fails if the folder has just gone, or the system allows no more watches.
    return attempt(() => watch(join(root, folder), { persistent: false }, changed).on('error', changed));
  }

  signal?.addEventListener('abort', () => {
    clearTimeout(timer);
    for (const watcher of watchers.values()) watcher?.close();
  });

  return {
    cover(folders) {
      if (signal?.aborted) return;
      const earlier = watchers;
      // All afresh, since a folder that was removed and made again is another one to the system.
      watchers = new Map(folders.map((folder) => [folder, start(folder)]));
      for (const watcher of earlier.values()) watcher?.close();
      // A file may have come into a new folder before its watch began.
      if (folders.some((folder) => !earlier.has(folder))) changed();
      else if (deadline === Infinity && [...watchers.values()].includes(undefined)) lookIn(POLL_MS);
    },
  };
}
