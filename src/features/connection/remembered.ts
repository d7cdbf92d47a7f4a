import { attempt, succeeds } from '../../core/attempt';
import { asObject, asString, type JsonObject } from '../../core/document/json';
import { parseDocument } from '../../core/document/parse';
import { readHeaders } from '../../core/run/endpoint';
import type { Connection } from '../../core/run/transport';
import type { App } from '../../store/app';
import type { Credentials } from '../../store/state';

const STORAGE_KEY = 'toolwright.connection';

export const CONNECTION_LABELS: Readonly<Record<Connection['kind'], string>> = {
  'dry-run': 'Dry run',
  'api-key': 'API key',
  'local-server': 'Local server',
};

export function connectionOf(kind: string | undefined, { apiKey, baseUrl, headers, token }: Credentials): Connection {
  if (kind === 'api-key') return { kind, apiKey, baseUrl, headers: readHeaders(headers).headers };
  if (kind === 'local-server' && token) return { kind, token, baseUrl: `${location.origin}/anthropic` };
  return { kind: 'dry-run' };
}

export function chooseConnection({ store, actions }: App, kind: string | undefined, given: Credentials): void {
  store.setState({ credentials: given });
  actions.setConnection(connectionOf(kind, given));

  const { apiKey, baseUrl, headers, keepsKey, token } = given;
  const losesKey = kind === 'api-key' && apiKey + headers !== '' && !keepsKey;
  const kept = { kind: losesKey ? 'dry-run' : kind, baseUrl, token, ...(keepsKey && { apiKey, headers }) };
  const isKept = succeeds(() => sessionStorage.setItem(STORAGE_KEY, JSON.stringify(kept)));
  if (keepsKey && !isKept) actions.notify('This browser would not keep the key, so it lasts until the page reloads.');
}

/** Brings back this tab's connection. */
export function restoreConnection(app: App): void {
  const kept = readKept();
  const apiKey = asString(kept.apiKey) ?? '';
  const headers = asString(kept.headers) ?? '';
  const credentials = {
    apiKey,
    headers,
    baseUrl: asString(kept.baseUrl) ?? '',
    keepsKey: apiKey + headers !== '',
    token: asString(kept.token),
  };
  app.store.setState({ credentials });
  app.actions.setConnection(connectionOf(asString(kept.kind), credentials));
}

/** Takes the local server's token out of the address bar, and opens what that server offers. */
export async function followLinks(app: App): Promise<void> {
  const { getState } = app.store;
  async function follow(): Promise<void> {
    const token = new URLSearchParams(location.hash.slice(1)).get('token');
    if (token) {
      history.replaceState(null, '', location.pathname + location.search);
      chooseConnection(app, getState().connection.kind, { ...getState().credentials, token });
    }
    if (!getState().credentials.token) return;
    const offer = await (await import('../../store/greet')).greet(app, Boolean(token));
    if (!token) return;
    const { connection, credentials } = getState();
    if (offer?.hasKey !== false) chooseConnection(app, 'local-server', credentials);
    else if (connection.kind === 'local-server') chooseConnection(app, 'dry-run', credentials);
  }
  // Pasting a new link into an open tab changes only the hash, which does not reload the page.
  addEventListener('hashchange', () => location.hash.includes('token=') && void follow());
  await follow();
}

function readKept(): JsonObject {
  // Where storage is blocked, nothing was kept.
  return asObject(attempt(() => parseDocument(sessionStorage.getItem(STORAGE_KEY) ?? '').value)) ?? {};
}
