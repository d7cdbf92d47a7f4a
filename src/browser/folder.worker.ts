import pLimit from 'p-limit';
import { checkSize, decodeText } from '../core/formats/text/decode';
import { createKeeper } from '../core/sync/keeper';
import type { SaveRequest } from '../core/sync/snapshot';
import { messageOf } from '../core/words';

export interface FolderFile {
  readonly path: string;
  /** Absent if the browser could not open it. */
  readonly file?: File;
}

export type FolderQuestion =
  | { readonly files: readonly FolderFile[] }
  | { readonly read: true }
  | { readonly text: string }
  | { readonly plan: SaveRequest };

/** Answers come in the order of their questions. */
export type FolderAnswer = { readonly value: unknown } | { readonly failure: string };

/** Only workers have it, and the project's types are the page's. */
declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

const files = new Map<string, File | undefined>();
/** A browser refuses to read a file once it has changed, so the folder stays as it was first read. */
const texts = new Map<string, string | undefined>();

function read(path: string): string | undefined {
  const file = files.get(path);
  if (file && !texts.has(path)) {
    try {
      checkSize(file.size);
      texts.set(path, decodeText(new FileReaderSync().readAsArrayBuffer(file)));
    } catch {
      texts.set(path, undefined);
    }
  }
  return texts.get(path);
}

const keeper = createKeeper(self.name, () => ({ project: { paths: [...files.keys()], read }, scope: {} }));
const inTurn = pLimit(1);

async function answer(question: FolderQuestion): Promise<unknown> {
  if ('read' in question) return keeper.read();
  if ('text' in question) return keeper.text(question.text);
  if ('plan' in question) return keeper.plan(question.plan);
  for (const { path, file } of question.files) files.set(path, file);
  return undefined;
}

self.addEventListener('message', ({ data }: MessageEvent<FolderQuestion>) => {
  const reply = (message: FolderAnswer): void => self.postMessage(message);
  void inTurn(() =>
    answer(data)
      .then((value) => reply({ value }))
      .catch((error: unknown) => reply({ failure: messageOf(error) })),
  );
});
