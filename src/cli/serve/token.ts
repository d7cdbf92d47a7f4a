import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

export function newToken(): string {
  return randomBytes(32).toString('base64url');
}

/** The header in which a request carries the token, as the SDKs differ. Nothing when it does not. */
export function tokenHeaderOf({ headers }: IncomingMessage, token: string): 'authorization' | 'x-api-key' | undefined {
  if (isSame(headers.authorization, `Bearer ${token}`)) return 'authorization';
  return isSame(headers['x-api-key'], token) ? 'x-api-key' : undefined;
}

function isSame(given: unknown, expected: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return typeof given === 'string' && timingSafeEqual(digest(given), digest(expected));
}
