import type { IncomingMessage } from 'node:http';
import { INPUT_LIMITS } from '../../core/input-limits';

export const TOO_LARGE = `The request is over the local server's limit of ${INPUT_LIMITS.bytes / 2 ** 20} MB.`;

/** The whole body, or nothing when it is oversized, so that no part of such a request is sent on. */
export async function readBody(request: IncomingMessage): Promise<Blob | undefined> {
  if (Number(request.headers['content-length']) > INPUT_LIMITS.bytes) return undefined;
  const chunks: Buffer<ArrayBuffer>[] = [];
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    size += chunk.length;
    if (size > INPUT_LIMITS.bytes) break;
    chunks.push(chunk);
  }
  // The rest is discarded as it arrives: a browser reads no answer until it has finished sending.
  request.resume();
  return size > INPUT_LIMITS.bytes ? undefined : new Blob(chunks);
}
