import type { Conversation, Turn } from '../../core/run/conversation';
import { loadConversation } from '../../core/run/saved-conversation';
import { newId } from '../../core/workspace/workspace';
import type { App } from '../app';
import type { PlaygroundStore } from './state';

export const HISTORY_LIMIT = 30;

export interface ConversationHistory {
  load: () => Promise<void>;
  keep: (conversation: Conversation) => void;
  /** Gives a conversation a new id if another tab has carried it on meanwhile, so that both versions are kept. */
  branchIfOvertaken: (conversation: Conversation) => Promise<Conversation>;
  forget: (ids: readonly string[]) => void;
}

export function conversationHistory(app: App, { getState, setState }: PlaygroundStore): ConversationHistory {
  const { history } = app.services;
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
    const surplus = conversations.slice(HISTORY_LIMIT).filter(({ id }) => !isInView(id));
    if (surplus.length > 0) forget(surplus.map(({ id }) => id));
  }

  async function readSaved(): Promise<Conversation[]> {
    return (await history.list(workspaceId, 'conversation')).flatMap((record) => loadConversation(record) ?? []);
  }

  return {
    async load() {
      const saved = await readSaved();
      show([...getState().conversations, ...saved]);

      const { conversations, currentId, sentPrompt } = getState();
      const { prompt } = app.store.getState().workspace;
      const wasSent = conversations.some(({ turns }) => turns[0]?.prompt === prompt);
      setState({ currentId: currentId ?? conversations[0]?.id, sentPrompt: wasSent ? prompt : sentPrompt });
    },

    keep(conversation) {
      void history.put(workspaceId, 'conversation', conversation.id, conversation);
      show([conversation, ...getState().conversations]);
    },

    async branchIfOvertaken(conversation) {
      const known = getState().conversations.find(({ id }) => id === conversation.id);
      const saved = known && (await readSaved()).find(({ id }) => id === conversation.id);
      if (!saved || saved.turns.every((turn, index) => isKnownAs(turn, known.turns[index]))) return conversation;

      const branch = { ...conversation, id: newId(), startedAt: Date.now() };
      if (getState().currentId === conversation.id) setState({ currentId: branch.id });
      show([branch, saved, ...getState().conversations]);
      app.actions.notify('Another tab had carried this conversation on. Both versions are in the history.');
      return branch;
    },

    forget,
  };
}

/** A reply's duration tells one try of a turn from another. */
function isKnownAs(saved: Turn, known: Turn | undefined): boolean {
  if (!known || saved.prompt !== known.prompt) return false;
  return !saved.result || saved.result.durationMs === known.result?.durationMs;
}
