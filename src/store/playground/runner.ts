import { type Conversation, toolCalled } from '../../core/run/conversation';
import { converse } from '../../core/run/converse';
import { EMPTY_REPLY, type ToolCall } from '../../core/run/reply';
import type { Transport } from '../../core/run/transport';
import { mockFor as chooseMock, type Mock } from '../../core/workspace/mocks';
import type { Workspace } from '../../core/workspace/workspace';
import type { App } from '../app';
import type { ConversationHistory } from './history';
import type { PlaygroundStore, Progress } from './state';

/** Events arrive far faster than anyone reads. */
const PAINT_INTERVAL_MS = 40;

export interface Runner {
  /** Sends the conversation's last turn, and carries on for as long as it needs nothing from the user. */
  run: (conversation: Conversation) => Promise<void>;
  stop: () => void;
}

/** A mock result is read from the tool as it is now: unlike the definition, it may change during a conversation. */
export function mockFor(workspace: Workspace, conversation: Conversation, call: ToolCall): Mock | undefined {
  const id = toolCalled(conversation, call)?.id;
  return chooseMock(workspace.tools.find((tool) => tool.id === id)?.mocks, call.input, () => false);
}

export function createRunner(app: App, store: PlaygroundStore, history: ConversationHistory): Runner {
  let controller = new AbortController();

  function showProgress(id: string, progress: Progress | undefined): void {
    const running = new Map(store.getState().running);
    if (progress) running.set(id, progress);
    else running.delete(id);
    store.setState({ running });
  }

  function answer(call: ToolCall, conversation: Conversation): Mock | undefined {
    const { autoRun, workspace } = app.store.getState();
    return autoRun.answersWithMocks ? mockFor(workspace, conversation, call) : undefined;
  }

  return {
    async run(asked) {
      const { signal } = controller;
      const { connection, autoRun } = app.store.getState();
      showProgress(asked.id, { reply: EMPTY_REPLY });
      const start = await history.branchIfOvertaken(asked);
      if (start.id !== asked.id) showProgress(asked.id, undefined);

      let latest: Progress;
      let timer: ReturnType<typeof setTimeout> | undefined;
      function report(progress: Progress): void {
        latest = progress;
        timer ??= setTimeout(() => {
          timer = undefined;
          showProgress(start.id, latest);
        }, PAINT_INTERVAL_MS);
      }

      // Connecting inside the stream makes an SDK that cannot be loaded a failed turn like any other.
      const stream: Transport['stream'] = async function* (body, options) {
        yield* (await app.services.connect(connection)).stream(body, options);
      };
      await converse({ stream }, start, {
        signal,
        answer,
        maxTurns: start.turns.length - 1 + autoRun.maxTurns,
        onReply: (reply) => report({ reply }),
        onRetry: (retry) => report({ reply: EMPTY_REPLY, retry }),
        onChange(conversation) {
          latest = { reply: EMPTY_REPLY };
          showProgress(start.id, latest);
          history.keep(conversation);
        },
      });
      clearTimeout(timer);
      showProgress(start.id, undefined);
    },

    stop() {
      controller.abort();
      controller = new AbortController();
    },
  };
}
