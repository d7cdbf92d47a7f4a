import { asArray, asObject, asString, isObject } from '../../core/document/json';
import { parseDocument } from '../../core/document/parse';
import { printCompact } from '../../core/document/print';
import type { Conversation, ToolResult } from '../../core/run/conversation';
import type { App } from '../app';
import type { AppState } from '../state';
import { unsentIn } from '../unsent';

// What has been typed for a turn and not sent: the results of the turn to come, or an edit of an earlier one.

const keyOf = ({ id }: Conversation, turn: number, part: string | number): string => `playground/${id}/${turn}/${part}`;

export function typedPrompt(state: AppState, conversation: Conversation, turn: number): string | undefined {
  return unsentIn(state, keyOf(conversation, turn, 'prompt'));
}

export function typePromptAt({ actions }: App, conversation: Conversation, turn: number, prompt: string): void {
  actions.setUnsent(keyOf(conversation, turn, 'prompt'), prompt);
}

export function typedResultJson(
  state: AppState,
  conversation: Conversation,
  turn: number,
  index: number,
): string | undefined {
  return unsentIn(state, keyOf(conversation, turn, index));
}

/** Unsent text is a string, so a result is kept as JSON. */
export function resultIn(json: string | undefined): ToolResult | undefined {
  const typed = json === undefined ? undefined : asObject(parseDocument(json).value);
  if (!typed) return undefined;
  return {
    content: asString(typed.content) ?? asArray(typed.content).filter(isObject),
    isError: typed.isError === true,
  };
}

export function typeResult(
  { actions }: App,
  conversation: Conversation,
  turn: number,
  index: number,
  { content, isError }: ToolResult,
): void {
  actions.setUnsent(keyOf(conversation, turn, index), printCompact({ content, isError }));
}

export function typedKeys({ unsent, workspace }: AppState, conversation: Conversation, turn: number): string[] {
  return Object.keys(unsent[workspace.id] ?? {}).filter((key) => key.startsWith(keyOf(conversation, turn, '')));
}

export function forgetTyped({ store, actions }: App, conversation: Conversation, turn: number): void {
  for (const key of typedKeys(store.getState(), conversation, turn)) actions.setUnsent(key, undefined);
}
