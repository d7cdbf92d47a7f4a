export const DEFAULT_BASE_URL = 'https://api.anthropic.com';

/** People paste the address of the endpoint itself, and the SDK adds that path again. */
export function tidyBaseUrl(typed: string): string {
  return typed.trim().replace(/(\/v1(\/messages)?)?\/*$/, '');
}

export function baseUrlFault(baseUrl: string): string | undefined {
  if (!/^https?:\/\//i.test(baseUrl) || !URL.canParse(baseUrl)) {
    return 'Give a whole address, starting with https:// or http://.';
  }
  const { username, password } = new URL(baseUrl);
  if (username || password) return 'A browser does not send an address that holds a user name or password.';
  return /[?#]/.test(baseUrl) ? 'Leave out the ? or # and what follows it.' : undefined;
}

export function keyFault(apiKey: string): string | undefined {
  return /[^!-~]/.test(apiKey) ? 'This holds a space or a character that no key has. Copy the key again.' : undefined;
}

/** Whether a key sent there would cross a network unencrypted. */
export function isUnencrypted(baseUrl: string): boolean {
  const { protocol, hostname } = new URL(baseUrl);
  return protocol === 'http:' && !/^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}

export type ExtraHeaders = Readonly<Record<string, string>>;

/** Reads one `Name: value` a line, as ANTHROPIC_CUSTOM_HEADERS has them. A fault never quotes its line. */
export function readHeaders(text: string): { headers: ExtraHeaders; fault?: string } {
  const headers = new Map<string, string>();
  for (const [index, line] of text.split('\n').entries()) {
    if (!line.trim()) continue;
    const [, name, value] = /^([\w!#$%&'*+.^`|~-]+)[ \t]*:([\t -~]*)$/.exec(line.trim()) ?? [];
    if (!name || value === undefined) {
      return { headers: {}, fault: `Line ${index + 1} is not "Name: value", or holds a character that no header has.` };
    }
    headers.set(name.toLowerCase(), value.trim());
  }
  return { headers: Object.fromEntries(headers) };
}

/** A shorter one is a placeholder such as "none" for a local model, and masking it would garble ordinary words. */
const SHORTEST_SECRET = 8;

/** What must never be shown or saved. The longest comes first, so that none is left half masked. */
export function secretsOf(apiKey: string, headers: ExtraHeaders = {}): string[] {
  const values = Object.values(headers).flatMap((value) => [value, value.replace(/^(Bearer|Basic) +/i, '')]);
  return [apiKey, ...values].filter(({ length }) => length >= SHORTEST_SECRET).sort((a, b) => b.length - a.length);
}

/** Endpoints and runtimes both quote a credential that they refuse. */
export function redact(text: string, secrets: readonly string[]): string {
  return secrets.reduce((masked, secret) => masked.replaceAll(secret, '[redacted]'), text);
}
