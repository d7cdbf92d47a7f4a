import { existsSync } from 'node:fs';
import { access, constants, readFile, writeFile } from 'node:fs/promises';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import writeFileAtomic from 'write-file-atomic';
import type { ChangedFile } from '../core/source/plan';
import { listOf, messageOf } from '../core/words';

export class NotWritten extends Error {
  constructor(
    readonly path: string,
    /** The files that had been written by then. */
    readonly written: readonly string[],
    cause: unknown,
  ) {
    const others = written.length > 0 ? `\nThese were written: ${listOf(written)}.` : '';
    super(`${path} could not be written, and is as it was: ${messageOf(cause)}${others}`, { cause });
  }
}

/** Writes a file whole or not at all, in the encoding that it has, and only if it still says what was read from it. */
export async function replaceFile(file: string, before: string, after: string): Promise<void> {
  await replaceFiles([{ path: file, before, after }]);
}

/** The same for several. None is written unless all can be, as far as that can be known beforehand. */
export async function replaceFiles(files: readonly ChangedFile[]): Promise<void> {
  const written: string[] = [];
  for (const isTrial of files.length > 1 ? [true, false] : [false]) {
    for (const { path, before, after, isNew } of files) {
      try {
        if (isNew && existsSync(path)) throw new Error('a file of that name has been made meanwhile.');
        const encoding = isNew ? null : await encodingIfUnchanged(path, before);
        if (isTrial) continue;
        await (isNew ? writeFile(path, after, { flag: 'wx' }) : writeFileAtomic(path, encode(after, encoding)));
        written.push(path);
      } catch (error) {
        throw new NotWritten(path, written, error);
      }
    }
  }
}

async function encodingIfUnchanged(file: string, before: string): Promise<string | null> {
  // Renaming over a file would get round its being read-only.
  await access(file, constants.W_OK);
  const bytes = await readFile(file);
  const encoding = getBOMEncoding(bytes);
  if (!bytes.equals(encode(before, encoding))) throw new Error('it was changed meanwhile. Try again.');
  return encoding;
}

function encode(text: string, encoding: string | null): Buffer {
  if (encoding === 'utf-16be') return Buffer.from(text, 'utf16le').swap16();
  return Buffer.from(text, encoding === 'utf-16le' ? 'utf16le' : 'utf8');
}
