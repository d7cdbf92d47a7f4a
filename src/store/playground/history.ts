import type { Conversation, Turn } from '../../core/run/conversation';
import { sleep } from '../../core/run/retry';
import { loadConversation } from '../../core/run/saved-conversation';
import { newId } from '../../core/workspace/workspace';
import type { App } from '../app';
import type { PlaygroundStore } from './state';

export const HISTORY_LIMIT = 30;

/** How often a tab looks whether another has finished its reply. */
const WATCH_INTERVAL_MS = 500;

export interface ConversationHistory {
  load: () => Promise<void>;
  keep: (conversation: Conversation) => Promise<void>;
  /** Runs a conversation as this tab's alone. If another tab has carried it on, a copy runs and both are kept. */
  runAlone: (conversation: Conversation, run: (own: Conversation) => Promise<void>) => Promise<void>;
  /** If another tab has carried a conversation on, shows it as it now is, and says so. */
  catchUp: (conversation: Conversation) => Promise<boolean>;
  forget: (ids: readonly string[]) => void;
}

export function conversationHistory(
  app: App,
  { getState, setState }: PlaygroundStore,
  signal: AbortSignal,
): ConversationHistory {
  const { history, unlessInAnotherTab } = app.services;
  const lockOf = (id: string): string => `conversation/${id}`;
  const workspaceId = app.store.getState().workspace.id;

  function forget(ids: readonly string[]): void {
    setState(({ conversations }) => ({ conversations: conversations.filter(({ id }) => !ids.includes(id)) }));
    void history.remove(workspaceId, 'conversation', ids);
  }

  /** Of two with the same id, the one that comes first wins. */
  function show(candidates: readonly Conversation[]): void {
    const conversations = candidates
      .filter((candidate, index) => candidates.findIndex(({ id }) => id === candidate.id) === index)
      .sort((a, b) => b.startedAt - a.startedAt);
    setState({ conversations });

    const { currentId, comparison } = getState();
    const isInView = (id: string): boolean => id === currentId || comparison?.includes(id) === true;
    const surplus = conversations
      .filter(({ isRecorded }) => !isRecorded)
      .slice(HISTORY_LIMIT)
      .filter(({ id }) => !isInView(id));
    if (surplus.length > 0) forget(surplus.map(({ id }) => id));
  }

  async function readSaved(): Promise<Conversation[]> {
    return (await history.list(workspaceId, 'conversation')).flatMap((record) => loadConversation(record) ?? []);
  }

  const isFree = (id: string): Promise<boolean> => unlessInAnotherTab(lockOf(id), async () => {});

  /** A turn with no result is either still under way in another tab, or was lost when its page closed. */
  async function awaitOtherTab(id: string): Promise<void> {
    while (!signal.aborted && !(await isFree(id))) await sleep(WATCH_INTERVAL_MS, signal);
    const finished = (await readSaved()).filter((saved) => saved.id === id && !getState().running.has(id));
    show([...finished, ...getState().conversations]);
    setState(({ elsewhere }) => ({ elsewhere: elsewhere.filter((other) => other !== id) }));
  }

  return {
    async load() {
      const saved = await readSaved();
      const unfinished = saved.filter(({ id, turns }) => !turns.at(-1)?.result && !getState().running.has(id));
      setState({ elsewhere: unfinished.map(({ id }) => id) });
      show([...getState().conversations, ...saved]);
      for (const { id } of unfinished) void awaitOtherTab(id);

      const { conversations, currentId, sentPrompt } = getState();
      const { prompt } = app.store.getState().workspace;
      const wasSent = conversations.some(({ turns }) => turns[0]?.prompt === prompt);
      setState({ currentId: currentId ?? conversations[0]?.id, sentPrompt: wasSent ? prompt : sentPrompt });
    },

    keep(conversation) {
      show([conversation, ...getState().conversations]);
      return history.put(workspaceId, 'conversation', conversation.id, conversation);
    },

    async runAlone(conversation, run) {
      const known = getState().conversations.find(({ id }) => id === conversation.id);
      const saved = known && (await readSaved()).find(({ id }) => id === conversation.id);
      const isOvertaken = saved?.turns.some((turn, index) => !isKnownAs(turn, known?.turns[index]));
      if (!isOvertaken && (await unlessInAnotherTab(lockOf(conversation.id), () => run(conversation)))) return;

      const branch = { ...conversation, id: newId(), startedAt: Date.now() };
      if (getState().currentId === conversation.id) setState({ currentId: branch.id });
      show([branch, ...(saved ? [saved] : []), ...getState().conversations]);
      app.actions.notify('Another tab had carried this conversation on. Both versions are in the history.');
      await unlessInAnotherTab(lockOf(branch.id), () => run(branch));
    },

    async catchUp({ id, turns }) {
      const saved = (await readSaved()).find((each) => each.id === id);
      if (!saved || saved.turns.length <= turns.length) return false;
      const isUnfinished = !saved.turns.at(-1)?.result;
      if (isUnfinished) setState(({ elsewhere }) => ({ elsewhere: [...elsewhere, id] }));
      show([saved, ...getState().conversations]);
      if (isUnfinished) void awaitOtherTab(id);
      return true;
    },

    forget,
  };
}

/** A reply's duration tells one try of a turn from another. */
function isKnownAs(saved: Turn, known: Turn | undefined): boolean {
  if (!known || saved.prompt !== known.prompt) return false;
  return !saved.result || saved.result.durationMs === known.result?.durationMs;
}
