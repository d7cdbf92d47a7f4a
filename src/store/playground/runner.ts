import type { Conversation } from '../../core/run/conversation';
import { converse } from '../../core/run/converse';
import { EMPTY_REPLY } from '../../core/run/reply';
import type { Transport } from '../../core/run/transport';
import type { App } from '../app';
import { mockAnswer } from './answers';
import type { ConversationHistory } from './history';
import type { PlaygroundStore, Progress } from './state';

/** Events arrive far faster than anyone reads. */
const PAINT_INTERVAL_MS = 40;

export interface Runner {
  /** Sends the conversation's last turn, and carries on for as long as it needs nothing from the user. */
  run: (conversation: Conversation) => Promise<void>;
  /** `because` is a sentence, for when it is not the user who asks. */
  stop: (because?: string) => void;
}

/** Gives the conversation loop the page's connection and mocks, and shows and saves what it does. */
export function createRunner(app: App, store: PlaygroundStore, history: ConversationHistory): Runner {
  let controller = new AbortController();

  return {
    async run(asked) {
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
          answer: (call, conversation) =>
            app.store.getState().autoRun.answersWithMocks ? mockAnswer(app, conversation, call) : undefined,
          onReply: (reply) => report({ reply }),
          onRetry: (retry) => report({ reply: EMPTY_REPLY, retry }),
          onChange(conversation) {
            paint({ reply: EMPTY_REPLY });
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
