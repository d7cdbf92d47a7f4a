import { type ReactNode, useMemo } from 'react';
import { asString } from '../../core/document/json';
import { type Conversation, type ToolResult, UNEXPLAINED_ERROR } from '../../core/run/conversation';
import type { ToolCall } from '../../core/run/reply';
import { useApp, useAppState } from '../../store/hooks';
import { resultIn, typedResultJson, typeResult } from '../../store/playground/typed';
import { LinkButton } from '../../ui/Button';
import { Checkbox, TextArea } from '../../ui/controls';
import { ResultTokens } from '../../widgets/transcript/ResultTokens';
import { ResultBadges, ResultView } from '../../widgets/transcript/ResultView';
import { KeepCallAsMock } from './KeepCallAsMock';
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

/** A tool result that has not been sent: typed, or as a server or a mock gave it. */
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
  const json = useAppState((state) => typedResultJson(state, conversation, turn, index));
  const result = useMemo(() => resultIn(json) ?? initial, [json, initial]);
  const { content } = result;
  const change = (patch: Partial<ToolResult>): void =>
    typeResult(app, conversation, turn, index, { ...result, live: undefined, ...patch });

  if (result.live || typeof content !== 'string') {
    const text =
      typeof content === 'string' ? content : content.flatMap((block) => asString(block.text) ?? []).join('\n');
    return (
      <>
        <div className={styles.buttons}>
          <ResultBadges result={result} />
        </div>
        <ResultView result={result} />
        <div className={styles.row}>
          <ResultTokens content={content} />
          <KeepCallAsMock conversation={conversation} call={call} result={result} />
          <LinkButton title="Keeps only its text." onClick={() => change({ content: text })}>
            Edit as text
          </LinkButton>
          {children}
        </div>
      </>
    );
  }
  return (
    <>
      <TextArea
        mono
        aria-label={`Result of ${call.name}`}
        placeholder={
          result.isError ? `Say what went wrong, or “${UNEXPLAINED_ERROR}” is sent.` : "Type the tool's result…"
        }
        value={content}
        onValue={(text) => change({ content: text })}
        onKeyDown={onSendKey(onSend)}
      />
      <div className={styles.row}>
        <Checkbox checked={result.isError} onValue={(isError) => change({ isError })}>
          Is an error
        </Checkbox>
        <ResultTokens content={content} />
        <KeepCallAsMock conversation={conversation} call={call} result={result} />
        {children}
      </div>
    </>
  );
}
