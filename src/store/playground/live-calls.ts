import { resultSize } from '../../core/budget/result-size';
import { asObject } from '../../core/document/json';
import { failedResult } from '../../core/live/result';
import { type Conversation, openCallsIn, type ToolResult, toolCalled } from '../../core/run/conversation';
import type { ToolCall } from '../../core/run/reply';
import type { App } from '../app';
import { isAllowed, LIVE, listedAs, type RealCall, realCall } from '../live/live';
import { toolNow } from './answers';
import type { PlaygroundState, PlaygroundStore } from './state';
import { resultIn, typedKey, typedResultJson, typeResult } from './typed';

/** It stands as a call's result while that runs, so a reload finds neither a button to run it twice nor a blank. */
const INTERRUPTED = failedResult({ message: 'The page closed during this call. It may have taken effect.', log: '' });

export interface LiveCalls {
  /** Runs one of the open calls, unless it has a result or is running. */
  run: (conversation: Conversation, index: number, call: RealCall, signal?: AbortSignal) => Promise<void>;
  /** The result of a call to an allowed tool, if it can go to the model unseen. Any other call is left open. */
  runIfAllowed: (conversation: Conversation, call: ToolCall, signal: AbortSignal) => Promise<ToolResult | undefined>;
  /** Whether every open call has been run or refused, with nothing to look at first. */
  isSettled: (conversation: Conversation) => boolean;
}

const openCallsOf = ({ turns }: Conversation): ToolCall[] => openCallsIn(turns.at(-1));

export function isCalling({ calling }: PlaygroundState, conversation: Conversation): boolean {
  return [...calling.keys()].some((key) => key.startsWith(typedKey(conversation, conversation.turns.length, '')));
}

/** What the connected server would get for a call of the model's, if the tool is one of its own. */
export function realCallFor(app: App, conversation: Conversation, call: ToolCall): RealCall | undefined {
  const live = app.part(LIVE).store.getState();
  const { workspace } = app.store.getState();
  const listed = listedAs(live, workspace, toolNow(workspace, conversation, call));
  const [edited, input] = [toolCalled(conversation, call), asObject(call.input)];
  if (!live.link || !listed || !edited || !input || call.block.state !== 'complete') return undefined;
  return realCall(live.link, listed, edited, input);
}

export function hasUndecidedCall(app: App, conversation: Conversation): boolean {
  const hasResult = (index: number): boolean =>
    typedResultJson(app.store.getState(), conversation, conversation.turns.length, index) !== undefined;
  return openCallsOf(conversation).some((call, index) => !hasResult(index) && realCallFor(app, conversation, call));
}

export function liveCalls(app: App, { getState, setState }: PlaygroundStore, lifetime: AbortSignal): LiveCalls {
  const live = app.part(LIVE);
  const { id: workspaceId } = app.store.getState().workspace;
  const resultAt = (conversation: Conversation, index: number): ToolResult | undefined =>
    resultIn(typedResultJson(app.store.getState(), conversation, conversation.turns.length, index));

  function needsNoLook(result: ToolResult | undefined): boolean {
    if (!result?.live || result.live.outcome === 'failed' || result.live.problems.length > 0) return false;
    return !resultSize(result.content, app.store.getState().workspace.settings.model).advice;
  }

  const run: LiveCalls['run'] = async (conversation, index, call, signal = lifetime) => {
    const turn = conversation.turns.length;
    const key = typedKey(conversation, turn, index);
    if (getState().calling.has(key) || resultAt(conversation, index)) return;
    const stopper = new AbortController();
    setState(({ calling }) => ({ calling: new Map(calling).set(key, () => stopper.abort()) }));
    typeResult(app, conversation, turn, index, INTERRUPTED);
    const result = await live.run(call, AbortSignal.any([stopper.signal, signal, lifetime]));
    typeResult(app, conversation, turn, index, result, workspaceId);
    setState(({ calling }) => ({ calling: new Map([...calling].filter(([other]) => other !== key)) }));
  };

  return {
    run,
    async runIfAllowed(conversation, call, signal) {
      // Dry run makes its arguments up, and a recording's were meant for another day.
      if (conversation.isDryRun || conversation.isRecorded) return undefined;
      const real = realCallFor(app, conversation, call);
      if (!real || !isAllowed(live.store.getState(), real)) return undefined;
      const index = openCallsOf(conversation).findIndex(({ block }) => block === call.block);
      await run(conversation, index, real, signal);
      const result = resultAt(conversation, index);
      return needsNoLook(result) ? result : undefined;
    },
    isSettled: (conversation) =>
      openCallsOf(conversation).every((_, index) => needsNoLook(resultAt(conversation, index))),
  };
}
