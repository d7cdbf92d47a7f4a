import { createStore } from 'zustand/vanilla';
import {
  type Conversation,
  newConversation,
  openCalls,
  type Turn,
  turnsBeforePrompt,
  withFollowUp,
} from '../../core/run/conversation';
import type { ToolCall } from '../../core/run/reply';
import { messageOf } from '../../core/words';
import type { Mock } from '../../core/workspace/mocks';
import { newId, type RequestSettings } from '../../core/workspace/workspace';
import type { App } from '../app';
import { type Lifetime, type Part, workspacePart } from '../parts';
import { conversationHistory } from './history';
import { createRunner, mockFor } from './runner';
import { sendErrors } from './send-errors';
import { currentOf, NO_RUNS, type PlaygroundState, type PlaygroundStore } from './state';

export const NO_ANSWER: Mock = { content: '', isError: false };

export interface PlaygroundActions {
  typePrompt: (prompt: string) => void;
  /** Carries on the current conversation where it can take a prompt, and otherwise starts another. */
  send: (prompt: string) => Promise<void>;
  typeAnswer: (call: ToolCall, answer: Mock) => void;
  /** Answers the current conversation's open calls together, or resumes its paused turn. */
  proceed: () => Promise<void>;
  retry: () => Promise<void>;
  /** Sends the first prompt with the tools and settings as they are now, beside the current conversation. */
  runAgain: () => Promise<void>;
  /** Sends the first prompt with the same tools and other settings, beside the current conversation. */
  compareWith: (settings: RequestSettings) => Promise<void>;
  showComparison: (ids?: readonly [string, string]) => void;
  stop: () => void;
  /** Without an id, clears the panel for a new conversation. */
  open: (id?: string) => void;
  forget: (ids: readonly string[]) => void;
}

export interface Playground {
  readonly store: PlaygroundStore;
  readonly actions: PlaygroundActions;
}

/** It lives as long as its workspace is open, so a run goes on while the panel is out of view. */
export const PLAYGROUND: Part<Playground> = workspacePart(createPlayground);

function createPlayground(app: App, { signal, watch }: Lifetime): Playground {
  const store = createStore<PlaygroundState>(() => NO_RUNS);
  const { getState, setState } = store;
  const history = conversationHistory(app, store);
  const runner = createRunner(app, store, history);
  const isDryRun = (): boolean => app.store.getState().connection.kind === 'dry-run';
  const isBusy = (): boolean => getState().isChecking || getState().running.size > 0;

  /** The conversations that were started to try settings other than the workspace's. */
  const variants = new Set<string>();

  void history.load();
  signal.addEventListener('abort', runner.stop);
  watch(({ workspace, connection }, previous) => {
    if (connection !== previous.connection) runner.stop();
    if (getState().held && (workspace !== previous.workspace || connection !== previous.connection)) {
      setState({ held: undefined });
    }
  });

  /** A new conversation from the workspace as it is now. */
  function freshWith(prompt: string | undefined): Conversation {
    const { workspace } = app.store.getState();
    return { ...newConversation(workspace, isDryRun()), turns: [{ prompt, settings: workspace.settings }] };
  }

  /** Runs a conversation's last turn unless preflight objects. `onStart` is called when it does go. */
  async function checkAndRun(conversation: Conversation, onStart?: () => void): Promise<void> {
    if (isBusy()) return;
    const before = app.store.getState();
    setState({ isChecking: true });
    const errors = await sendErrors(conversation, app.services.checkInput).catch((error: unknown) => {
      app.actions.notify(`The request was sent unchecked. ${messageOf(error)}`);
      return [];
    });
    setState({ isChecking: false });
    const after = app.store.getState();
    if (signal.aborted || after.connection !== before.connection) return;

    async function go(): Promise<void> {
      if (isBusy()) return;
      setState({ held: undefined });
      onStart?.();
      await runner.run(conversation);
    }
    if (errors.length > 0) setState({ held: { errors, sendAnyway: () => void go() } });
    else await go();
  }

  function onCurrent(act: (conversation: Conversation, last: Turn) => Promise<void>): Promise<void> {
    const conversation = currentOf(getState());
    const last = conversation?.turns.at(-1);
    return conversation && last && !isBusy() ? act(conversation, last) : Promise.resolve();
  }

  const actions: PlaygroundActions = {
    typePrompt(prompt) {
      setState({ sentPrompt: undefined });
      app.actions.update({ prompt });
    },

    send(prompt) {
      const current = currentOf(getState());
      const earlier = current?.isDryRun === isDryRun() ? turnsBeforePrompt(current) : undefined;
      const { settings } = app.store.getState().workspace;
      const next = current && earlier ? { ...current, turns: [...earlier, { prompt, settings }] } : freshWith(prompt);
      return checkAndRun(next, () => {
        const opening = next.turns[0]?.prompt ?? prompt;
        setState({ currentId: next.id, sentPrompt: opening });
        app.actions.update({ prompt: opening });
      });
    },

    typeAnswer: ({ block }, answer) => setState(({ drafts }) => ({ drafts: new Map(drafts).set(block, answer) })),

    proceed: () =>
      onCurrent(async (conversation, { result }) => {
        if (!result) return;
        const { workspace } = app.store.getState();
        const answers = openCalls(result.reply).map(
          (call) => getState().drafts.get(call.block) ?? mockFor(workspace, conversation, call) ?? NO_ANSWER,
        );
        await runner.run(withFollowUp(conversation, answers));
      }),

    retry: () =>
      onCurrent((conversation, { prompt, answers, settings }) => {
        const { id, turns } = conversation;
        // Nothing is bound to the tools of a conversation that never got going, so mended ones can take their place.
        if (turns.length === 1 && !variants.has(id)) return checkAndRun({ ...freshWith(prompt), id });
        const now = app.store.getState().workspace.settings;
        const same = { ...settings, maxTokens: now.maxTokens };
        const withLast = (turn: Turn): Conversation => ({ ...conversation, turns: turns.with(-1, turn) });
        if (prompt) return checkAndRun(withLast({ prompt, settings: turns.length === 1 ? same : now }));
        // Only prompts are checked: a resumed turn ends with the assistant, which preflight would take for a prefill.
        return runner.run(withLast({ answers, settings: same }));
      }),

    runAgain: () =>
      onCurrent(({ id, turns }) => {
        const next = freshWith(turns[0]?.prompt);
        return checkAndRun(next, () => setState({ currentId: next.id, comparison: [id, next.id] }));
      }),

    compareWith: (settings) =>
      onCurrent((conversation) => {
        const turns = [{ prompt: conversation.turns[0]?.prompt, settings }];
        const other = { ...conversation, id: newId(), startedAt: Date.now(), isDryRun: isDryRun(), turns };
        variants.add(other.id);
        return checkAndRun(other, () => setState({ comparison: [conversation.id, other.id] }));
      }),

    showComparison: (comparison) => setState({ comparison }),
    stop: runner.stop,
    open: (currentId) => setState({ currentId, held: undefined }),

    forget(ids) {
      const gone = getState().conversations.filter(({ id }) => ids.includes(id) && !getState().running.has(id));
      history.forget(gone.map(({ id }) => id));
      const run = (): void => gone.forEach(history.keep);
      app.actions.notify('Removed from the history.', { label: 'Undo', run });
    },
  };
  return { store, actions };
}
