import { parseDocument } from '../../core/document/parse';
import { printCompact } from '../../core/document/print';
import type { Conversation, ToolResult } from '../../core/run/conversation';
import { savedToolResult } from '../../core/run/saved-conversation';
import { ifValid } from '../../core/workspace/validate';
import type { App } from '../app';
import type { AppState } from '../state';
import { unsentIn } from '../unsent';

// What has been typed for a turn and not sent: the results of the turn to come, or an edit of an earlier one.

export const typedKey = ({ id }: Conversation, turn: number, part: string | number): string =>
  `playground/${id}/${turn}/${part}`;

export function typedPrompt(state: AppState, conversation: Conversation, turn: number): string | undefined {
  return unsentIn(state, typedKey(conversation, turn, 'prompt'));
}

export function typePromptAt({ actions }: App, conversation: Conversation, turn: number, prompt: string): void {
  actions.setUnsent(typedKey(conversation, turn, 'prompt'), prompt);
}

export function typedResultJson(
  state: AppState,
  conversation: Conversation,
  turn: number,
  index: number,
): string | undefined {
  return unsentIn(state, typedKey(conversation, turn, index));
}

/** Unsent text is a string, so a result is kept as JSON. */
export function resultIn(json: string | undefined): ToolResult | undefined {
  return json === undefined ? undefined : ifValid(savedToolResult, parseDocument(json).value);
}

/** Without a result, it forgets the one that was there. */
export function typeResult(
  { actions }: App,
  conversation: Conversation,
  turn: number,
  index: number,
  result: ToolResult | undefined,
  workspaceId?: string,
): void {
  const json =
    result &&
    printCompact({ content: result.content, isError: result.isError, live: result.live && { ...result.live } });
  actions.setUnsent(typedKey(conversation, turn, index), json, workspaceId);
}

export function typedKeys({ unsent, workspace }: AppState, conversation: Conversation, turn: number): string[] {
  return Object.keys(unsent[workspace.id] ?? {}).filter((key) => key.startsWith(typedKey(conversation, turn, '')));
}

export function forgetTyped({ store, actions }: App, conversation: Conversation, turn: number): void {
  for (const key of typedKeys(store.getState(), conversation, turn)) actions.setUnsent(key, undefined);
}
