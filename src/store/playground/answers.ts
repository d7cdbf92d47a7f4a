import { type Conversation, openCalls, toolCalled } from '../../core/run/conversation';
import { EMPTY_REPLY, type ToolCall } from '../../core/run/reply';
import { messageOf } from '../../core/words';
import { withPatterns } from '../../core/workspace/match';
import { type Mock, mockFor } from '../../core/workspace/mocks';
import type { ToolEntry, Workspace } from '../../core/workspace/workspace';
import type { App } from '../app';

/** The called tool as it is now: unlike its definition, its mocks may change during a conversation. */
export function toolNow({ tools }: Workspace, conversation: Conversation, call: ToolCall): ToolEntry | undefined {
  const id = toolCalled(conversation, call)?.id;
  return tools.find((tool) => tool.id === id);
}

export async function mockAnswer(app: App, conversation: Conversation, call: ToolCall): Promise<Mock | undefined> {
  const mocks = toolNow(app.store.getState().workspace, conversation, call)?.mocks;
  const calls = conversation.turns
    .flatMap(({ result, isLeftOut }) => (isLeftOut ? [] : openCalls(result?.reply ?? EMPTY_REPLY)))
    .filter(({ name }) => name === call.name);
  const earlier = calls
    .slice(
      0,
      calls.findIndex(({ block }) => block === call.block),
    )
    .map(({ input }) => input);
  try {
    return await withPatterns(app.services.checkInput, (test) => mockFor(mocks, call.input, test, earlier));
  } catch (error) {
    app.actions.notify(`No mock was chosen for ${call.name}. ${messageOf(error)}`);
    return undefined;
  }
}
