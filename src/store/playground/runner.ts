import type { Conversation } from '../../core/run/conversation';
import { converse } from '../../core/run/converse';
import { EMPTY_REPLY } from '../../core/run/reply';
import type { Transport } from '../../core/run/transport';
import type { App } from '../app';
import { mockAnswer } from './answers';
import type { ConversationHistory } from './history';
import type { LiveCalls } from './live-calls';
import type { PlaygroundStore, Progress } from './state';
import { forgetTyped } from './typed';

/** Events arrive far faster than anyone reads. */
const PAINT_INTERVAL_MS = 40;

export interface RunOptions {
  /** Whether the real tools that the user has allowed may answer. Not when a turn is only being tried again. */
  readonly callsAllowedTools?: boolean;
}

export interface Runner {
  /** Sends the conversation's last turn, and carries on for as long as it needs nothing from the user. */
  run: (conversation: Conversation, options?: RunOptions) => Promise<void>;
  /** `because` is a sentence, for when it is not the user who asks. */
  stop: (because?: string) => void;
}

/** Gives the conversation loop the page's connection and mocks, and shows and saves what it does. */
export function createRunner(app: App, store: PlaygroundStore, history: ConversationHistory, live: LiveCalls): Runner {
  let controller = new AbortController();

  return {
    async run(asked, { callsAllowedTools } = {}) {
      const { signal } = controller;
      const { connection, autoRun } = app.store.getState();
      let { id } = asked;
      let latest: Progress = { reply: EMPTY_REPLY };
      let timer: ReturnType<typeof setTimeout> | undefined;

      function paint(progress = latest): void {
        latest = progress;
        clearTimeout(timer);
        timer = undefined;
        store.setState({ running: new Map([[id, latest]]) });
      }
      function report(progress: Progress): void {
        latest = progress;
        timer ??= setTimeout(() => paint(), PAINT_INTERVAL_MS);
      }
      // Connecting inside the stream makes an SDK that cannot be loaded a failed turn like any other.
      const stream: Transport['stream'] = async function* (body, options) {
        yield* (await app.services.connect(connection)).stream(body, options);
      };

      paint();
      await history.runAlone(asked, async (start) => {
        id = start.id;
        await converse({ stream }, start, {
          signal,
          maxTurns: start.turns.length - 1 + autoRun.maxTurns,
          async answer(call, conversation) {
            const mock = app.store.getState().autoRun.answersWithMocks && (await mockAnswer(app, conversation, call));
            return mock || (callsAllowedTools ? live.runIfAllowed(conversation, call, signal) : undefined);
          },
          onReply: (reply) => report({ reply }),
          onRetry: (retry) => report({ reply: EMPTY_REPLY, retry }),
          onChange(conversation) {
            paint({ reply: EMPTY_REPLY });
            const last = conversation.turns.length - 1;
            if (last >= start.turns.length && !conversation.turns[last]?.result) forgetTyped(app, conversation, last);
            return history.keep(conversation);
          },
        });
      });
      clearTimeout(timer);
      store.setState({ running: new Map() });
    },

    stop(because) {
      controller.abort(because);
      controller = new AbortController();
    },
  };
}
