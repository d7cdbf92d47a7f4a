import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { INPUT_LIMITS } from '../../input-limits';
import { ImportError } from '../import-error';

const SIZE_LIMIT = `${INPUT_LIMITS.bytes / 1024 / 1024} MB`;

export const TOO_LARGE_EXPANDED = `With its references written out, this would pass the limit of ${SIZE_LIMIT}.`;

/** Call it before reading a file, so that a huge one is refused at once. */
export function checkSize(bytes: number): void {
  if (bytes > INPUT_LIMITS.bytes) throw new ImportError(`This is larger than ${SIZE_LIMIT}, which is the limit.`);
}

/** UTF-8, or UTF-16 with its mark. The mark is kept, so that a file which is edited in place keeps it too. */
export function decodeText(bytes: Uint8Array | ArrayBuffer): string {
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new ImportError('This is not UTF-8 or UTF-16 text. If it was saved as Windows-1252, save it as UTF-8.');
  }
}

export async function textOfFile(file: Blob): Promise<string> {
  checkSize(file.size);
  return decodeText(await file.arrayBuffer());
}
