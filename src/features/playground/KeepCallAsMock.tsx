import type { ReactNode } from 'react';
import type { Conversation, ToolResult } from '../../core/run/conversation';
import type { ToolCall } from '../../core/run/reply';
import { useAppState } from '../../store/hooks';
import { toolNow } from '../../store/playground/answers';
import { KeepAsMock } from '../../widgets/transcript/KeepAsMock';

interface KeepCallAsMockProps {
  conversation: Conversation;
  call: ToolCall;
  result: ToolResult;
}

export function KeepCallAsMock({ conversation, call, result }: KeepCallAsMockProps): ReactNode {
  const tool = useAppState(({ workspace }) => toolNow(workspace, conversation, call));
  return <KeepAsMock tool={tool} input={call.input} result={result} />;
}
