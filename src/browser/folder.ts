import { isDependencyFolder } from '../core/source/folder';
import type { ChosenFolder, FolderHost, ProjectHost } from '../core/sync/snapshot';
import { formatCount } from '../core/words';
import type { FolderAnswer, FolderFile, FolderQuestion } from './folder.worker';

const MOST_FILES = 200_000;
/** Copying more than this to the worker at once would stall the page. */
const BATCH = 500;

/** Lists a folder, and hands its files to a worker that reads and parses them. Nothing is uploaded. */
export async function readFolder(folder: ChosenFolder, signal: AbortSignal): Promise<FolderHost> {
  const name = 'name' in folder ? folder.name : (folder[0]?.webkitRelativePath.split('/')[0] ?? '');
  const worker = new Worker(new URL('./folder.worker.ts', import.meta.url), { type: 'module', name });
  const waiting: { resolve: (value: never) => void; reject: (error: Error) => void }[] = [];
  let failure: Error | undefined;

  function close(reason = 'The folder was closed.'): void {
    worker.terminate();
    failure = new Error(reason);
    for (const { reject } of waiting.splice(0)) reject(failure);
  }

  function ask<Value>(question: FolderQuestion): Promise<Value> {
    if (failure) return Promise.reject(failure);
    worker.postMessage(question);
    return new Promise<Value>((resolve, reject) => waiting.push({ resolve, reject }));
  }

  worker.addEventListener('message', ({ data }: MessageEvent<FolderAnswer>) => {
    const asker = waiting.shift();
    if ('failure' in data) asker?.reject(new Error(data.failure));
    else asker?.resolve(data.value as never);
  });
  worker.addEventListener('error', () => close('The reader of folders could not be loaded. Check the connection.'));
  const cancel = (): void => close();
  signal.addEventListener('abort', cancel);
  const host: ProjectHost = {
    read: () => ask({ read: true }),
    text: (text) => ask({ text }),
    plan: (plan) => ask({ plan }),
    close,
  };

  try {
    let count = 0;
    for await (const files of 'name' in folder ? dropped(folder as FileSystemDirectoryEntry) : chosen(folder)) {
      count += files.length;
      if (count > MOST_FILES) {
        throw new Error(
          `${name} holds more than ${formatCount(MOST_FILES)} files, which is the limit. Open a folder inside it.`,
        );
      }
      await ask({ files });
    }
    return { name, host, snapshot: await host.read() };
  } catch (error) {
    close();
    throw error;
  } finally {
    signal.removeEventListener('abort', cancel);
  }
}

function* chosen(all: readonly File[]): Generator<FolderFile[]> {
  for (let start = 0; start < all.length; start += BATCH) {
    yield all.slice(start, start + BATCH).flatMap((file) => {
      const steps = file.webkitRelativePath.split('/').slice(1);
      return steps.slice(0, -1).some(isDependencyFolder) ? [] : { path: steps.join('/'), file };
    });
  }
}

async function* dropped(folder: FileSystemDirectoryEntry, prefix = ''): AsyncGenerator<FolderFile[]> {
  const reader = folder.createReader();
  // A reader gives a hundred entries at a time.
  const next = (): Promise<FileSystemEntry[]> => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let entries = await next(); entries.length > 0; entries = await next()) {
    const files = entries.filter(({ isFile }) => isFile) as FileSystemFileEntry[];
    yield await Promise.all(
      files.map(async (entry) => ({
        path: prefix + entry.name,
        file: await new Promise<File | undefined>((resolve) => entry.file(resolve, () => resolve(undefined))),
      })),
    );
    for (const inner of entries.filter(({ isDirectory, name }) => isDirectory && !isDependencyFolder(name))) {
      yield* dropped(inner as FileSystemDirectoryEntry, `${prefix}${inner.name}/`);
    }
  }
}
