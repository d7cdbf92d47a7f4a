import pLimit from 'p-limit';
import { createStore, type StoreApi } from 'zustand/vanilla';
import { asString, type JsonObject } from '../../core/document/json';
import { listedTools } from '../../core/live/listed';
import { type MappedInput, mapBack } from '../../core/live/map-back';
import { failedResult, resultOf } from '../../core/live/result';
import { CALL_STOPPED, type McpSession, type ServerStatus, troubleOf } from '../../core/live/server';
import type { ToolResult } from '../../core/run/conversation';
import { definitionOf } from '../../core/workspace/tools';
import type { ToolEntry, Workspace } from '../../core/workspace/workspace';
import type { App } from '../app';
import { type Part, tabPart } from '../parts';

/** The way to one server: through `toolwright serve`, or over HTTP. */
export interface Link {
  readonly kind: 'local' | 'http';
  readonly call: McpSession['call'];
  readonly restart: () => Promise<void>;
  /** Brings the log up to date. */
  readonly refresh?: () => Promise<void>;
  /** The catalogue, in a workspace, whose tools are this server's. */
  readonly catalogueIn: (workspace: Workspace) => string | undefined;
}

export interface LiveState extends ServerStatus {
  readonly link?: Link;
  /** By real name, the tools that need no click, each with the renames that the user has seen. Never saved. */
  readonly allowed: ReadonlyMap<string, ReadonlySet<string>>;
}

/** A call as the server would get it. */
export interface RealCall extends MappedInput {
  readonly link: Link;
  readonly name: string;
  /** As the server lists it, whatever has been edited here. */
  readonly listed: JsonObject;
}

export interface Live {
  readonly store: StoreApi<LiveState>;
  /** Takes the place of the last server, and of all that was allowed there. The signal says when it is replaced in turn. */
  readonly attach: (link: Link | undefined) => AbortSignal;
  /** Never rejects: a failure is a result too. Calls run one at a time, in the order asked. */
  readonly run: (call: RealCall, signal: AbortSignal) => Promise<ToolResult>;
  readonly allow: (call: RealCall) => void;
  readonly disallow: (name: string) => void;
}

export const LIVE: Part<Live> = tabPart((app: App): Live => {
  const store = createStore<LiveState>(() => ({ allowed: new Map() }));
  const { getState, setState } = store;
  const inTurn = pLimit(1);
  let attachment = new AbortController();

  async function run({ link, name, input, listed }: RealCall, signal: AbortSignal): Promise<ToolResult> {
    if (signal.aborted || link !== getState().link) {
      return failedResult({ message: 'The call was stopped before it ran.', log: '' });
    }
    try {
      return await resultOf(await link.call(name, input, signal), listed.outputSchema, app.services.checkInput);
    } catch (error) {
      return failedResult(signal.aborted ? { message: CALL_STOPPED, log: getState().log ?? '' } : troubleOf(error));
    }
  }

  return {
    store,
    attach(link) {
      attachment.abort();
      attachment = new AbortController();
      setState({ link, allowed: new Map() }, true);
      app.store.setState({ hasServer: link !== undefined });
      return attachment.signal;
    },
    run: (call, signal) => inTurn(run, call, signal),
    allow: ({ name, renames }) =>
      setState(({ allowed }) => ({
        allowed: new Map(allowed).set(name, new Set([...(allowed.get(name) ?? []), ...renames])),
      })),
    disallow: (name) => setState(({ allowed }) => ({ allowed: new Map([...allowed].filter(([key]) => key !== name)) })),
  };
});

/** The connected server's own version of a tool, if it has one. */
export function listedAs(
  { link, listing }: LiveState,
  workspace: Workspace,
  tool: ToolEntry | undefined,
): JsonObject | undefined {
  const origin = tool?.origin;
  const isListable = origin?.kind === 'server' || origin?.kind === 'source';
  if (!listing || !isListable || origin.catalogue !== link?.catalogueIn(workspace)) return undefined;
  return listedTools(listing).get(origin.name);
}

/** `edited` is the tool for which the input was written. */
export function realCall(link: Link, listed: JsonObject, edited: ToolEntry, input: JsonObject): RealCall {
  const mapped = mapBack(input, definitionOf(edited)?.input_schema, listed.inputSchema);
  return { ...mapped, link, listed, name: asString(listed.name) ?? '' };
}

/** Renames are worked out from the schemas, so one that the user has not seen waits for a click. */
export function isAllowed({ allowed }: LiveState, { name, renames }: RealCall): boolean {
  const seen = allowed.get(name);
  return seen !== undefined && renames.every((rename) => seen.has(rename));
}
