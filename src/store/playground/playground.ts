import { createStore } from 'zustand/vanilla';
import { printCompact } from '../../core/document/print';
import { REFUSED } from '../../core/live/result';
import {
  type Conversation,
  NO_RESULT,
  newConversation,
  openCallsIn,
  turnsBeforePrompt,
  withFollowUp,
} from '../../core/run/conversation';
import { wholeMessage } from '../../core/run/reply';
import { branchAt, retried, settingsNow, withSettingsNow } from '../../core/run/resend';
import { messageOf } from '../../core/words';
import type { RequestSettings, Workspace } from '../../core/workspace/workspace';
import type { App } from '../app';
import type { RealCall } from '../live/live';
import { type Lifetime, type Part, workspacePart } from '../parts';
import { mockAnswer } from './answers';
import { conversationHistory } from './history';
import { hasUndecidedCall, isCalling, liveCalls } from './live-calls';
import { createRunner, type RunOptions } from './runner';
import { sendErrors } from './send-errors';
import { currentOf, NO_RUNS, type PlaygroundState, type PlaygroundStore } from './state';
import { forgetTyped, resultIn, typedPrompt, typedResultJson, typeResult } from './typed';

export interface PlaygroundActions {
  typePrompt: (prompt: string) => void;
  /** Carries on the current conversation where it can take a prompt, and otherwise starts another. */
  send: (prompt: string) => Promise<void>;
  /** Answers the current conversation's open calls together, or resumes its paused turn. */
  proceed: () => Promise<void>;
  /** Runs an open call on the real server, or with nothing refuses it, and goes on once none is left to look at. */
  decide: (index: number, call: RealCall | undefined) => Promise<void>;
  retry: () => Promise<void>;
  /** Sends a turn with its prompt and results as they have been edited, and goes on from there. */
  sendEdited: (turn: number) => Promise<void>;
  /** Sends a turn with the tools and settings as they are now, beside the current conversation. */
  runAgain: (turn?: number) => Promise<void>;
  /** Sends the first prompt with the same tools and other settings, beside the current conversation. */
  compareWith: (settings: RequestSettings) => Promise<void>;
  /** Adds recorded conversations to the history, each once, and opens the first. */
  adopt: (recorded: readonly Conversation[]) => Promise<void>;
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

const LIVE_RUN: RunOptions = { callsAllowedTools: true };

/** It lives as long as its workspace is open, so a run goes on while the panel is out of view. */
export const PLAYGROUND: Part<Playground> = workspacePart(createPlayground);

function createPlayground(app: App, { signal, watch }: Lifetime): Playground {
  const store = createStore<PlaygroundState>(() => NO_RUNS);
  const { getState, setState } = store;
  const history = conversationHistory(app, store, signal);
  const live = liveCalls(app, store, signal);
  const runner = createRunner(app, store, history, live);
  const workspace = (): Workspace => app.store.getState().workspace;
  const isDryRun = (): boolean => app.store.getState().connection.kind === 'dry-run';
  const isBusy = (): boolean => getState().isChecking || getState().running.size > 0;

  const loading = history.load();
  signal.addEventListener('abort', () => runner.stop('This request stopped when another workspace was opened.'));
  watch((now, before) => {
    const isReconnected =
      now.connection !== before.connection && JSON.stringify(now.connection) !== JSON.stringify(before.connection);
    if (isReconnected) runner.stop('This request stopped when the connection was changed.');
    const isStale = isReconnected || now.workspace !== before.workspace || now.unsent !== before.unsent;
    if (isStale && getState().held) setState({ held: undefined });
  });

  /** Runs a conversation's last turn unless the checker objects. `onStart` is called when it does go. */
  async function checkAndRun(conversation: Conversation, onStart?: () => void, options?: RunOptions): Promise<void> {
    if (isBusy()) return;
    const { connection } = app.store.getState();
    const hasNewTools = conversation.turns.length === 1 || conversation.id !== getState().currentId;
    setState({ isChecking: true });
    const errors = await sendErrors(conversation, app.services.checkInput, hasNewTools).catch((error: unknown) => {
      app.actions.notify(`The request was sent unchecked. ${messageOf(error)}`);
      return [];
    });
    setState({ isChecking: false });
    if (signal.aborted || app.store.getState().connection !== connection) return;

    async function go(): Promise<void> {
      if (isBusy()) return;
      setState({ held: undefined });
      onStart?.();
      await runner.run(conversation, options);
    }
    if (errors.length > 0) setState({ held: { errors, sendAnyway: () => void go() } });
    else await go();
  }

  async function onCurrent(act: (conversation: Conversation) => Promise<void>): Promise<void> {
    const conversation = currentOf(getState());
    if (conversation && !isBusy()) await act(conversation);
  }

  const actions: PlaygroundActions = {
    typePrompt(prompt) {
      setState({ sentPrompt: undefined });
      app.actions.update({ prompt });
    },

    send(prompt) {
      const current = currentOf(getState());
      const earlier = current?.isDryRun === isDryRun() ? turnsBeforePrompt(current) : undefined;
      const start = current && earlier ? current : newConversation(workspace(), isDryRun());
      const next = { ...start, turns: [...(earlier ?? []), { prompt, settings: settingsNow(start, workspace()) }] };
      return checkAndRun(
        next,
        () => {
          setState({ currentId: next.id });
          // Anything else in the box is still being written.
          if (![prompt, getState().sentPrompt, ''].includes(workspace().prompt)) return;
          const opening = next.turns[0]?.prompt ?? prompt;
          setState({ sentPrompt: opening });
          app.actions.update({ prompt: opening });
        },
        LIVE_RUN,
      );
    },

    proceed: () =>
      onCurrent(async (conversation) => {
        const { turns } = conversation;
        if (isCalling(getState(), conversation) || hasUndecidedCall(app, conversation)) return;
        const answers = await Promise.all(
          openCallsIn(turns.at(-1)).map(
            async (call, index) =>
              resultIn(typedResultJson(app.store.getState(), conversation, turns.length, index)) ??
              (await mockAnswer(app, conversation, call)) ??
              NO_RESULT,
          ),
        );
        const next = withSettingsNow(withFollowUp(conversation, answers), workspace());
        await checkAndRun(next, () => forgetTyped(app, conversation, turns.length), LIVE_RUN);
      }),

    async decide(index, call) {
      const conversation = currentOf(getState());
      if (!conversation) return;
      if (call && (await history.catchUp(conversation))) {
        return app.actions.notify('Another tab has answered this call, so it was not run again.');
      }
      if (call) await live.run(conversation, index, call);
      else typeResult(app, conversation, conversation.turns.length, index, REFUSED);
      const isStillAwaited = currentOf(getState()) === conversation && conversation.isDryRun === isDryRun();
      if (!signal.aborted && isStillAwaited && live.isSettled(conversation)) await actions.proceed();
    },

    retry: () => onCurrent((conversation) => checkAndRun(retried(conversation, workspace()))),

    sendEdited: (index) =>
      onCurrent(async (conversation) => {
        const turn = conversation.turns[index];
        if (!turn) return;
        const prompt = typedPrompt(app.store.getState(), conversation, index) ?? turn.prompt;
        const answers = turn.answers?.map(
          (sent, at) => resultIn(typedResultJson(app.store.getState(), conversation, index, at)) ?? sent,
        );
        const next = { ...branchAt(conversation, index, workspace(), { prompt, answers }), isDryRun: isDryRun() };
        await checkAndRun(next, () => {
          setState({ currentId: next.id });
          forgetTyped(app, conversation, index);
          app.actions.notify('The version before this edit is in the history.');
        });
      }),

    runAgain: (index = 0) =>
      onCurrent((conversation) => {
        const next = { ...branchAt(conversation, index, workspace()), isDryRun: isDryRun() };
        return checkAndRun(next, () => setState({ currentId: next.id, comparison: [conversation.id, next.id, index] }));
      }),

    compareWith: (settings) =>
      onCurrent((conversation) => {
        const { tools, system, turns } = conversation;
        const other = {
          ...newConversation(workspace(), isDryRun()),
          tools,
          system,
          baseline: workspace().settings,
          turns: [
            { prompt: turns[0]?.prompt, otherMessages: turns[0]?.otherMessages, settings: { ...settings, system } },
          ],
        };
        return checkAndRun(other, () => setState({ comparison: [conversation.id, other.id] }));
      }),

    async adopt(recorded) {
      await loading;
      const textOf = ({ turns }: Conversation): string =>
        printCompact(turns.map((turn) => [turn.prompt ?? '', turn.result ? wholeMessage(turn.result.reply) : null]));
      const known = new Map(getState().conversations.map((conversation) => [textOf(conversation), conversation.id]));
      const [first] = recorded;
      if (first) actions.open(known.get(textOf(first)) ?? first.id);
      const { prompt } = workspace();
      if (recorded.some(({ turns }) => turns[0]?.prompt === prompt)) setState({ sentPrompt: prompt });
      const added = recorded.filter((conversation) => !known.has(textOf(conversation)));
      await Promise.all(added.map(history.keep));
    },

    showComparison: (comparison) => setState({ comparison }),
    stop: () => runner.stop(),
    open: (currentId) => setState({ currentId, held: undefined }),

    forget(ids) {
      const gone = getState().conversations.filter(({ id }) => ids.includes(id) && !getState().running.has(id));
      history.forget(gone.map(({ id }) => id));
      const run = (): void => gone.forEach((conversation) => void history.keep(conversation));
      app.actions.notify('Removed from the history.', { label: 'Undo', run });
    },
  };
  return { store, actions };
}
