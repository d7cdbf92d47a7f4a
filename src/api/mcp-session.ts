import './zod-without-eval';
import { type Client, ProtocolError, SdkErrorCode } from '@modelcontextprotocol/client';
import { z } from 'zod';
import { asObject, type Json, type JsonObject } from '../core/document/json';
import { parseDocument } from '../core/document/parse';
import { ImportError } from '../core/formats/import-error';
import type { McpEndpoint, McpListing } from '../core/formats/mcp';
import { CALL_STOPPED, LIVE_LIMITS, type McpSession, ServerFailure, type SessionEvents } from '../core/live/server';
import { messageOf } from '../core/words';
import { listingOf } from './mcp';
import { connectOverHttp, explainMcpFailure } from './mcp-connect';
import { exactText, withMarks } from './mcp-numbers';

/** The client's own `callTool` throws away a result that is malformed or misses its schema, which is worth seeing. */
const ANY_RESULT = z.looseObject({});
const MAY_HAVE_RUN = 'The call may have taken effect.';

interface SessionOptions extends SessionEvents {
  readonly connect: (signal: AbortSignal) => Promise<Client>;
  /** What a process can add: the end of its log, and how it ended if it has. */
  readonly state?: () => { readonly log: string; readonly ending?: string };
  readonly silenceMs?: number;
}

export function httpSession(endpoint: McpEndpoint, events: SessionEvents): McpSession {
  return mcpSession({ connect: (signal) => connectOverHttp(endpoint, signal), ...events });
}

/** One connection at a time, over any transport. */
export function mcpSession({
  connect,
  listener,
  onReconnect,
  state,
  silenceMs = LIVE_LIMITS.silenceMs,
}: SessionOptions): McpSession {
  let link: { readonly client: Promise<Client>; readonly life: AbortController } | undefined;
  let closing: Promise<unknown> = Promise.resolve();

  const failure = (message: string): ServerFailure => new ServerFailure(message, state?.().log);
  const ending = (): string | undefined => state?.().ending;

  function open(): NonNullable<typeof link> {
    const life = new AbortController();
    // The last process may hold a port or a lock until it has gone.
    const client = closing.then(async () => {
      const connected = await connect(life.signal);
      connected.setNotificationHandler('notifications/tools/list_changed', () => listener());
      connected.onclose = () => {
        if (link?.life !== life) return;
        link = undefined;
        listener(failure(ending() ?? 'The server closed the connection.'));
      };
      if (connected.getProtocolEra() === 'modern' && connected.getServerCapabilities()?.tools?.listChanged) {
        // Without it, the list can still be taken again by hand.
        await connected.listen({ toolsListChanged: true }).catch(() => {});
      }
      return connected;
    });
    return { client, life };
  }

  async function close(): Promise<void> {
    const old = link;
    link = undefined;
    old?.life.abort();
    if (old) closing = old.client.then((client) => client.close()).catch(() => {});
    await closing;
  }

  async function list(): Promise<McpListing> {
    link ??= open();
    const used = link;
    try {
      return await listingOf(await used.client, used.life.signal);
    } catch (error) {
      const problem = failure(ending() ?? (error instanceof ImportError ? error.message : explainMcpFailure(error)));
      if (link === used) await close();
      throw problem;
    }
  }

  async function call(name: string, input: JsonObject, signal: AbortSignal): Promise<JsonObject> {
    if (!link) {
      await list();
      onReconnect();
    }
    const used = link;
    let result: unknown;
    try {
      const client = await used?.client;
      if (!client) throw new Error('it has stopped');
      const params = { name, arguments: withMarks(input) };
      const patience = { timeout: silenceMs, resetTimeoutOnProgress: true, maxTotalTimeout: LIVE_LIMITS.longestMs };
      result = await client.request({ method: 'tools/call', params }, ANY_RESULT, {
        signal,
        onprogress() {},
        ...patience,
      });
    } catch (error) {
      const { code } = error as { code?: unknown };
      if (signal.aborted) throw failure(CALL_STOPPED);
      if (error instanceof ProtocolError) throw failure(explainMcpFailure(error));
      if (code === SdkErrorCode.RequestTimeout) {
        throw failure(`The server gave no answer in time, so the call was cancelled. ${MAY_HAVE_RUN}`);
      }
      const cause = used?.life.signal.aborted ? 'The server was stopped.' : (ending() ?? explainCall(error));
      const problem = failure(`${cause} ${MAY_HAVE_RUN}`);
      // An HTTP session does not outlive its server, so the next call starts another.
      if (!state && link === used) {
        await close();
        listener(failure(cause));
      }
      throw problem;
    }
    const text = exactText(result as Json);
    if (text.length > LIVE_LIMITS.resultBytes) {
      throw failure(`The tool ran, but its result is over the limit of ${LIVE_LIMITS.resultBytes / 2 ** 20} MB.`);
    }
    const { value, fault } = parseDocument(text);
    if (fault) throw failure(`The tool ran, but its result cannot be read. ${fault.message}`);
    return asObject(value) ?? {};
  }

  return { list, call, close, restart: () => close().then(list) };
}

function explainCall(error: unknown): string {
  if (error instanceof TypeError) return 'The server could not be reached.';
  return `The call failed: ${messageOf(error).replace(/\s+/g, ' ').slice(0, 300).replace(/\.$/, '')}.`;
}
