import { DEFAULT_BASE_URL, type ExtraHeaders, readHeaders } from '../core/run/endpoint';
import type { KeyConnection } from '../core/run/transport';
import { fetchThroughProxy } from './network-proxy';

export interface Endpoint extends KeyConnection {
  readonly baseUrl: string;
  readonly headers: ExtraHeaders;
  readonly fetch: typeof fetch;
  /** Whether `apiKey` is ANTHROPIC_AUTH_TOKEN, which is good only as a bearer token. */
  readonly isToken: boolean;
}

/** Nothing when there is no key. No error quotes its variable, since each may hold a secret. */
export function endpointFromEnvironment(env = process.env): Endpoint | undefined {
  // The key wins, as it does in the SDK.
  const variable = env.ANTHROPIC_API_KEY?.trim() ? 'ANTHROPIC_API_KEY' : 'ANTHROPIC_AUTH_TOKEN';
  const apiKey = env[variable]?.trim();
  if (!apiKey) return undefined;
  if (!/^[ -~]+$/.test(apiKey)) throw new Error(`${variable} holds a character that no key has. Copy it again.`);

  const baseUrl = env.ANTHROPIC_BASE_URL?.trim() || DEFAULT_BASE_URL;
  const upstream = URL.canParse(baseUrl) ? new URL(baseUrl) : undefined;
  if (!upstream || !/^https?:$/.test(upstream.protocol) || upstream.username || upstream.password) {
    throw new Error('ANTHROPIC_BASE_URL must start with http:// or https://, and hold no user name or password.');
  }

  const { headers, fault } = readHeaders(env.ANTHROPIC_CUSTOM_HEADERS ?? '');
  if (fault) throw new Error(`ANTHROPIC_CUSTOM_HEADERS cannot be read. ${fault}`);
  const isToken = variable === 'ANTHROPIC_AUTH_TOKEN';
  return { kind: 'api-key', apiKey, isToken, baseUrl: upstream.href, headers, fetch: fetchThroughProxy(env) };
}
