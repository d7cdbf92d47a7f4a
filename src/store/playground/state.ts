import type { StoreApi } from 'zustand/vanilla';
import type { Problem } from '../../core/lint/report';
import type { Conversation } from '../../core/run/conversation';
import type { Reply } from '../../core/run/reply';
import type { RetryNotice } from '../../core/run/turn';

export interface Progress {
  readonly reply: Reply;
  readonly retry?: RetryNotice;
}

/** A send that preflight stopped. */
export interface HeldSend {
  readonly errors: readonly Pick<Problem, 'message' | 'toolId' | 'path'>[];
  readonly sendAnyway: () => void;
}

/** Two conversations that are shown side by side, from the turn at which they part. */
export type Comparison = readonly [beforeId: string, afterId: string, from?: number];

export interface PlaygroundState {
  /** The latest to start comes first. */
  readonly conversations: readonly Conversation[];
  readonly currentId: string | undefined;
  /** The turns in flight, by conversation id. */
  readonly running: ReadonlyMap<string, Progress>;
  /** How to stop each call to a real tool that is under way, by the key of its result. */
  readonly calling: ReadonlyMap<string, () => void>;
  /** The ids of the conversations that another tab is running. */
  readonly elsewhere: readonly string[];
  /** The workspace keeps a prompt after it is sent, for exports. The prompt box then shows empty. */
  readonly sentPrompt: string | undefined;
  readonly held: HeldSend | undefined;
  readonly comparison: Comparison | undefined;
  /** Whether a send is waiting for preflight. */
  readonly isChecking: boolean;
}

export type PlaygroundStore = StoreApi<PlaygroundState>;

export const NO_RUNS: PlaygroundState = {
  conversations: [],
  currentId: undefined,
  running: new Map(),
  calling: new Map(),
  elsewhere: [],
  sentPrompt: undefined,
  held: undefined,
  comparison: undefined,
  isChecking: false,
};

export function currentOf({ conversations, currentId }: PlaygroundState): Conversation | undefined {
  return conversations.find(({ id }) => id === currentId);
}
