import type { BetaRawMessageStreamEvent } from '@anthropic-ai/sdk/resources/beta/messages';
import type { Effort, ThinkingMode } from '../claude/models';
import type { JsonObject } from '../document/json';
import type { ExtraHeaders } from './endpoint';

export interface KeyConnection {
  readonly kind: 'api-key';
  readonly apiKey: string;
  readonly baseUrl?: string;
  /** By lower-case name. The values are as secret as the key. */
  readonly headers?: ExtraHeaders;
  /** The way out, where the runtime's own does not do. */
  readonly fetch?: typeof fetch;
}

/** Where requests go. The key is in here, so this type is never part of anything that is saved or exported. */
export type Connection =
  | { readonly kind: 'dry-run' }
  | KeyConnection
  | { readonly kind: 'local-server'; readonly token: string; readonly baseUrl: string };

export type StreamEvent = BetaRawMessageStreamEvent;

export interface SendOptions {
  readonly signal: AbortSignal;
}

/** A model as an endpoint lists it. Not every endpoint says what its models take. */
export interface ListedModel {
  readonly id: string;
  readonly thinking?: readonly ThinkingMode[];
  readonly efforts?: readonly Effort[];
}

/** The Messages API, as much of it as Toolwright uses. Each call is one attempt, and fails with a `TransportError`. */
export interface Transport {
  stream(body: JsonObject, options: SendOptions): AsyncIterable<StreamEvent>;
  countTokens(body: JsonObject, options: SendOptions): Promise<number>;
  listModels(): Promise<ListedModel[]>;
}

export type Streamer = Pick<Transport, 'stream'>;
