import type { ReactNode } from 'react';
import { type Conversation, type ToolResult, UNEXPLAINED_ERROR } from '../../core/run/conversation';
import type { ToolCall } from '../../core/run/reply';
import { resultText } from '../../core/workspace/mocks';
import { useApp, useAppState } from '../../store/hooks';
import { resultIn, typedResultJson, typeResult } from '../../store/playground/typed';
import { Checkbox, TextArea } from '../../ui/controls';
import { ResultTokens } from '../../widgets/transcript/ResultTokens';
import { KeepAsMock } from './KeepAsMock';
import styles from './Playground.module.css';
import { onSendKey } from './send-key';

interface ResultFieldsProps {
  conversation: Conversation;
  /** The turn that sends the result, and its place among that turn's. */
  turn: number;
  index: number;
  call: ToolCall;
  /** What it is until something is typed. */
  initial: ToolResult;
  onSend: () => void;
  children?: ReactNode;
}

/** A tool result that is being typed. */
export function ResultFields({
  conversation,
  turn,
  index,
  call,
  initial,
  onSend,
  children,
}: ResultFieldsProps): ReactNode {
  const app = useApp();
  const result = resultIn(useAppState((state) => typedResultJson(state, conversation, turn, index))) ?? initial;
  const change = (patch: Partial<ToolResult>): void =>
    typeResult(app, conversation, turn, index, { ...result, ...patch });

  return (
    <>
      <TextArea
        mono
        aria-label={`Result of ${call.name}`}
        placeholder={
          result.isError ? `Say what went wrong, or “${UNEXPLAINED_ERROR}” is sent.` : "Type the tool's result…"
        }
        value={resultText(result)}
        onValue={(content) => change({ content })}
        onKeyDown={onSendKey(onSend)}
      />
      <div className={styles.row}>
        <Checkbox checked={result.isError} onValue={(isError) => change({ isError })}>
          Is an error
        </Checkbox>
        <ResultTokens content={result.content} />
        <KeepAsMock conversation={conversation} call={call} result={result} />
        {children}
      </div>
    </>
  );
}
