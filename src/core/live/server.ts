import type { JsonObject } from '../document/json';
import type { McpEndpoint, McpListing } from '../formats/mcp';
import { messageOf } from '../words';

export const LIVE_LIMITS = {
  /** A call that reports progress is given this long again, up to `longestMs`. */
  silenceMs: 60_000,
  longestMs: 600_000,
  resultBytes: 10 * 1024 * 1024,
  /** Servers announce each tool that they add, so the list is taken after a pause. */
  relistMs: 250,
} as const;

export const CALL_STOPPED = 'The call was stopped. It may have taken effect.';

/** Why a server did not start or answer. A tool that reports an error has answered. */
export interface Trouble {
  readonly message: string;
  /** The end of what its process wrote that was no message. */
  readonly log: string;
}

export class ServerFailure extends Error implements Trouble {
  constructor(
    message: string,
    readonly log = '',
  ) {
    super(message);
  }
}

export function troubleOf(error: unknown): Trouble {
  return { message: messageOf(error), log: error instanceof ServerFailure ? error.log : '' };
}

/** A connection that is kept, and made again when next needed. It rejects only with `ServerFailure`. */
export interface McpSession {
  readonly list: () => Promise<McpListing>;
  readonly restart: () => Promise<McpListing>;
  /** Gives the result as the server wrote it. A call is sent once, and never tried again. */
  readonly call: (name: string, input: JsonObject, signal: AbortSignal) => Promise<JsonObject>;
  readonly close: () => Promise<void>;
}

export interface SessionEvents {
  /** The server says that its list has changed or, with a failure, has stopped. */
  readonly listener: (failure?: ServerFailure) => void;
  /** A call found the server gone and reached it again, perhaps with other tools. */
  readonly onReconnect: () => void;
}

export type OpenMcpSession = (endpoint: McpEndpoint, events: SessionEvents) => Promise<McpSession>;

export interface ServerStatus {
  /** The last that it gave. */
  readonly listing?: McpListing;
  readonly trouble?: Trouble;
  readonly log?: string;
  /** It is being restarted, or checked for what was saved. */
  readonly isBusy?: boolean;
  /** How often edits were saved to files, and the tools whose edits it does not list. */
  readonly save?: { readonly count: number; readonly missing: readonly string[] };
}

export type CallReply = { readonly result: JsonObject } | { readonly trouble: Trouble };
