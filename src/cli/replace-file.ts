import { access, constants, readFile } from 'node:fs/promises';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import writeFileAtomic from 'write-file-atomic';
import { messageOf } from '../core/words';

/** Writes a file whole or not at all, in the encoding that it has, and only if it still says what was read from it. */
export async function replaceFile(file: string, before: string, after: string): Promise<void> {
  try {
    // Renaming over a file would get round its being read-only.
    await access(file, constants.W_OK);
    const bytes = await readFile(file);
    const encoding = getBOMEncoding(bytes);
    if (!bytes.equals(encode(before, encoding))) throw new Error('it was changed meanwhile. Run the command again.');
    await writeFileAtomic(file, encode(after, encoding));
  } catch (error) {
    throw new Error(`${file} could not be written, and is as it was: ${messageOf(error)}`, { cause: error });
  }
}

function encode(text: string, encoding: string | null): Buffer {
  if (encoding === 'utf-16be') return Buffer.from(text, 'utf16le').swap16();
  return Buffer.from(text, encoding === 'utf-16le' ? 'utf16le' : 'utf8');
}
