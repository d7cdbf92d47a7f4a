import type { ReactNode } from 'react';
import { asObject, equalJson } from '../../core/document/json';
import { type Conversation, type ToolResult } from '../../core/run/conversation';
import type { ToolCall } from '../../core/run/reply';
import { expectationFor } from '../../core/workspace/match';
import { withMock } from '../../core/workspace/mocks';
import { useActions, useAppState } from '../../store/hooks';
import { toolNow } from '../../store/playground/answers';
import { Button } from '../../ui/Button';
import styles from './Playground.module.css';

interface KeepAsMockProps {
  conversation: Conversation;
  call: ToolCall;
  result: ToolResult;
}

/** A tool's first mock answers every call. A later one is for this input alone, so that it replaces no other's. */
export function KeepAsMock({ conversation, call, result: { content, isError } }: KeepAsMockProps): ReactNode {
  const tool = useAppState(({ workspace }) => toolNow(workspace, conversation, call));
  const { updateTool } = useActions();
  if (!tool || content.length === 0) return null;
  const { id, mocks = [] } = tool;
  if (mocks.some((mock) => mock.isError === isError && equalJson(mock.content, content))) {
    return <span className={styles.muted}>Saved mock</span>;
  }

  const input = asObject(call.input) ?? {};
  const when = mocks.length > 0 && Object.keys(input).length > 0 ? expectationFor(input) : undefined;
  const save = (): void =>
    updateTool(
      id,
      { mocks: withMock(mocks, { when, content, isError }) },
      { label: `Save a mock result for ${call.name}` },
    );
  return (
    <Button variant="link" onClick={save}>
      {when ? 'Save as mock for this input' : 'Save as mock'}
    </Button>
  );
}
