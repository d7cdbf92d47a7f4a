import { constants } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';
import pLimit from 'p-limit';
import { connectOver } from '../../api/mcp-connect';
import { mcpSession } from '../../api/mcp-session';
import { asJson, asObject, isObject, type Json, mapScalars } from '../../core/document/json';
import type { McpListing } from '../../core/formats/mcp';
import { readTools } from '../../core/formats/read';
import type { ImportedTool } from '../../core/formats/types';
import { notListed, type SavedEdit } from '../../core/live/saved-edits';
import { type CallReply, LIVE_LIMITS, type ServerStatus, troubleOf } from '../../core/live/server';
import { redact } from '../../core/run/endpoint';
import { ServerProcess } from '../server-process';
import type { Events, LocalFeature } from './local';
import { Refused } from './refusal';

interface McpOptions {
  /** From the command line. No request can change it, or read it. */
  readonly command: readonly string[];
  readonly events: Pick<Events, 'emit'>;
  /** Masked in all that goes to the page, since a tool may well read the file that holds the key. */
  readonly secrets: readonly string[];
  readonly onListed: (tools: readonly ImportedTool[], serverName: string | undefined) => unknown;
  readonly silenceMs?: number;
}

export interface McpFeature extends LocalFeature {
  /** Takes the list again, and restarts the server if that does not show what was written. */
  readonly afterSave: (saved: readonly SavedEdit[]) => void;
  readonly close: () => Promise<void>;
}

/** Runs a stdio server for the page. Throws, with the end of its log, if it does not list its tools. */
export async function startMcp({ command, events, secrets, onListed, silenceMs }: McpOptions): Promise<McpFeature> {
  const [program = '', ...args] = command;
  const inTurn = pLimit(1);
  let running: ServerProcess | undefined;
  let status: ServerStatus = {};
  let awaited: readonly SavedEdit[] = [];
  let isClosed = false;

  const session = mcpSession({
    connect: (signal) => connectOver(() => (running = new ServerProcess(program, args)), signal),
    state: () => ({ log: running?.log ?? '', ending: running?.ending }),
    listener(failure) {
      if (failure) report({ trouble: troubleOf(failure) });
      else if (inTurn.pendingCount === 0) {
        // A server that has stopped meanwhile is started again only when the user asks.
        void inTurn(() => delay(LIVE_LIMITS.relistMs).then(() => (status.trouble ? undefined : take(session.list))));
      }
    },
    onReconnect() {
      report({ trouble: undefined });
      void inTurn(take, session.list);
    },
    silenceMs,
  });

  function report(patch: Partial<ServerStatus>): void {
    status = { ...status, ...patch };
    events.emit('server');
  }

  async function take(listing: () => Promise<McpListing>): Promise<void> {
    if (isClosed) return;
    try {
      const listed = await listing();
      const { tools } = await readTools(listed.text, { from: 'mcp' });
      await onListed(tools, listed.server);
      awaited = notListed(awaited, tools);
      const missing = [...new Set(awaited.map(({ names: [, name] }) => name))];
      report({ listing: listed, trouble: undefined, save: status.save && { ...status.save, missing } });
    } catch (error) {
      report({ trouble: troubleOf(error) });
    }
  }

  async function whileBusy(work: () => Promise<void>): Promise<void> {
    report({ isBusy: true });
    await work();
    report({ isBusy: false });
  }

  const masked = (reply: ServerStatus | CallReply): Json =>
    mapScalars(asJson(reply), (part) => (typeof part === 'string' ? redact(part, secrets) : part));

  async function close(): Promise<void> {
    isClosed = true;
    for (const signal of SIGNALS) process.off(signal, stop);
    await session.close();
  }
  // The server is out of the terminal's reach. A second signal does not wait for it.
  const stop = (signal: NodeJS.Signals): void => void close().then(() => process.exit(128 + constants.signals[signal]));
  for (const signal of SIGNALS) process.on(signal, stop);

  await inTurn(take, session.list);
  if (status.trouble) {
    const { message, log } = status.trouble;
    await close();
    const lines = log.split(/\r?\n/).filter(Boolean);
    throw new Error([`${program}: ${message}`, ...lines.map((line) => `server: ${line}`)].join('\n'));
  }

  return {
    offer: { hasServer: true },
    close,
    afterSave(saved) {
      if (saved.length === 0) return;
      void inTurn(whileBusy, async () => {
        const keyOf = ({ names: [name], path }: SavedEdit): string => JSON.stringify([name, path]);
        awaited = [...new Map([...awaited, ...saved].map((edit) => [keyOf(edit), edit])).values()];
        const missing = [...new Set(awaited.map(({ names: [, name] }) => name))];
        status = { ...status, save: { count: (status.save?.count ?? 0) + 1, missing } };
        await take(session.list);
        if (awaited.length > 0) await take(session.restart);
      });
    },
    routes: {
      'GET /server': () => masked({ ...status, log: running?.log }),
      async 'POST /server/restart'() {
        // Not in turn, so that it also ends a server that hangs while it is being listed.
        await session.close();
        await inTurn(whileBusy, () => take(session.list));
      },
      async 'POST /server/call'(body, signal) {
        const { name, input } = asObject(body) ?? {};
        if (typeof name !== 'string' || !isObject(input)) {
          throw new Refused(400, 'A call needs the name of a tool, and an object as its input.');
        }
        try {
          return masked({ result: await session.call(name, input, signal) });
        } catch (error) {
          return masked({ trouble: troubleOf(error) });
        }
      },
    },
  };
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
