/** A `fetch` that obeys HTTPS_PROXY, HTTP_PROXY and NO_PROXY, in either case. Node's own ignores them. */
export function fetchThroughProxy(env: NodeJS.ProcessEnv): typeof fetch {
  const httpProxy = addressIn(env, 'HTTP_PROXY');
  const httpsProxy = addressIn(env, 'HTTPS_PROXY');
  if (!httpProxy && !httpsProxy) return fetch;

  let proxied: Promise<typeof fetch> | undefined;
  async function load(): Promise<typeof fetch> {
    const undici = await import('undici');
    const noProxy = env.no_proxy || env.NO_PROXY || '';
    // Many proxies open a tunnel to port 443 only, so plain HTTP is handed over as it is.
    const dispatcher = new undici.EnvHttpProxyAgent({ httpProxy, httpsProxy, noProxy, proxyTunnel: false });
    // The same function as Node's, under the types of another release.
    const send = undici.fetch as unknown as (url: unknown, init: object) => Promise<Response>;
    return (url, init) => send(url, { ...init, dispatcher });
  }
  return async (url, init) => (await (proxied ??= load()))(url, init);
}

function addressIn(env: NodeJS.ProcessEnv, name: string): string {
  const given = (env[name.toLowerCase()] || env[name] || '').trim();
  const address = !given || given.includes('://') ? given : `http://${given}`;
  if (address && !(URL.canParse(address) && /^(https?|socks5?):/i.test(address))) {
    throw new Error(`${name} must be an address such as http://proxy.example:8080.`);
  }
  return address;
}
