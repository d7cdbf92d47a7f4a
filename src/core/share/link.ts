import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';
import { ImportError } from '../formats/import-error';
import { formatCount } from '../words';

// A link is `#share=VERSION.DATA`. In version 1, DATA is a text in gzip, whose checksum shows any cut, and then base64url.

const VERSION = 1;
const LINK = /^(?:https?:\/\/[^\s#]*)?#share=(\d*)\.?([^]*)$/;

export const LINK_LIMITS = {
  /** Firefox opens no address past 2^20 characters. */
  characters: 1_000_000,
  expandedBytes: 16 * 1024 * 1024,
} as const;

const TOO_LARGE = `This link holds more than ${LINK_LIMITS.expandedBytes / 1024 / 1024} MB once it is expanded, which is the limit.`;
const DAMAGED =
  'This link is cut short or damaged, as long links often are by chat and mail programs. Ask for it again, or for a file.';

/** A browser expands all of a piece at once, and that may be a thousand times its size. */
const PIECE_BYTES = 4096;

export const isLink = (text: string): boolean => LINK.test(text.trim());

/** Nothing if it would be past a limit. `page` is the address of the app. */
export async function packLink(text: string, page: URL): Promise<string | undefined> {
  const plain = new Blob([text]);
  if (plain.size > LINK_LIMITS.expandedBytes) return undefined;
  const packed = await new Response(plain.stream().pipeThrough(new CompressionStream('gzip'))).arrayBuffer();
  // A query, a user name or another fragment may be a secret.
  const link = `${page.origin}${page.pathname}#share=${VERSION}.${toBase64url(new Uint8Array(packed))}`;
  return link.length > LINK_LIMITS.characters ? undefined : link;
}

/** The text in a link. Rejects with an `ImportError`. */
export async function unpackLink(link: string): Promise<string> {
  if (link.length > LINK_LIMITS.characters) {
    throw new ImportError(
      `This link has more than ${formatCount(LINK_LIMITS.characters)} characters, which is the limit.`,
    );
  }
  const [, version, data = ''] = LINK.exec(link.trim()) ?? [];
  if (Number(version) > VERSION) throw new ImportError('This link was made by a newer Toolwright. Update to open it.');
  try {
    // Mail wraps long lines, and a link that ends a sentence takes its punctuation along.
    const mended = decodeURIComponent(data).replace(/\s/g, '');
    return await expand(fromBase64url(mended.replace(/[.,;:!?)\]>"']{1,3}$/, '')));
  } catch (error) {
    throw error instanceof ImportError ? error : new ImportError(DAMAGED);
  }
}

async function expand(packed: Uint8Array): Promise<string> {
  let offset = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull(controller) {
      if (offset < packed.length) controller.enqueue(packed.slice(offset, offset + PIECE_BYTES));
      else controller.close();
      offset += PIECE_BYTES;
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream('gzip')).getReader();
  const parts: BlobPart[] = [];
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > LINK_LIMITS.expandedBytes) {
      await reader.cancel();
      throw new ImportError(TOO_LARGE);
    }
    parts.push(part.value);
  }
  if (size === 0) throw new ImportError(DAMAGED);
  return new Blob(parts).text();
}

export function isOnThisMachine({ hostname }: URL): boolean {
  return /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(hostname);
}
