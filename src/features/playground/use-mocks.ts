import { useEffect, useState } from 'react';
import { type Conversation, openCallsIn } from '../../core/run/conversation';
import type { Block } from '../../core/run/reply';
import type { Mock } from '../../core/workspace/mocks';
import { useApp, useAppState } from '../../store/hooks';
import { mockAnswer } from '../../store/playground/answers';

/** The mock for each open call, by its block. A call is absent until its patterns have been tried. */
export function useMocks(conversation: Conversation): ReadonlyMap<Block, Mock | undefined> {
  const app = useApp();
  const tools = useAppState(({ workspace }) => workspace.tools);
  const [mocks, setMocks] = useState<ReadonlyMap<Block, Mock | undefined>>(new Map());

  useEffect(() => {
    let isCurrent = true;
    const calls = openCallsIn(conversation.turns.at(-1));
    const found = calls.map(async (call) => [call.block, await mockAnswer(app, conversation, call)] as const);
    void Promise.all(found).then((entries) => isCurrent && setMocks(new Map(entries)));
    return () => {
      isCurrent = false;
    };
  }, [app, conversation, tools]);
  return mocks;
}
