import type { ReactNode } from 'react';
import { type Conversation, toolCalled } from '../../core/run/conversation';
import type { ToolCall } from '../../core/run/reply';
import { mockFor, resultText, withMock } from '../../core/workspace/mocks';
import { useActions, useTool } from '../../store/hooks';
import { usePlayground, usePlaygroundActions } from '../../store/playground/hooks';
import { NO_ANSWER } from '../../store/playground/playground';
import { Button } from '../../ui/Button';
import { Checkbox, TextArea } from '../../ui/controls';
import styles from './Playground.module.css';
import { onSendKey } from './send-key';

interface AnswerFormProps {
  conversation: Conversation;
  call: ToolCall;
  /** Parallel calls are answered together, by one button after them all. */
  isOnlyCall: boolean;
}

export function AnswerForm({ conversation, call, isOnlyCall }: AnswerFormProps): ReactNode {
  const tool = useTool(toolCalled(conversation, call)?.id);
  const mock = mockFor(tool?.mocks, call.input, () => false);
  const answer = usePlayground(({ drafts }) => drafts.get(call.block)) ?? mock ?? NO_ANSWER;
  const { typeAnswer, proceed } = usePlaygroundActions();
  const { updateTool } = useActions();
  const isMock = mock?.content === answer.content && mock.isError === answer.isError;

  return (
    <>
      <TextArea
        mono
        aria-label={`Result of ${call.name}`}
        placeholder="Type the tool's result…"
        value={resultText(answer)}
        onValue={(content) => typeAnswer(call, { ...answer, content })}
        onKeyDown={onSendKey(() => void proceed())}
      />
      <div className={styles.row}>
        <Checkbox checked={answer.isError} onValue={(isError) => typeAnswer(call, { ...answer, isError })}>
          Is an error
        </Checkbox>
        {isMock && <span className={styles.muted}>Saved mock</span>}
        {tool && !isMock && answer.content && (
          <Button
            variant="link"
            onClick={() =>
              updateTool(
                tool.id,
                { mocks: withMock(tool.mocks, answer) },
                { label: `Save a mock result for ${call.name}` },
              )
            }
          >
            Save as mock
          </Button>
        )}
        {isOnlyCall && (
          <Button small className={styles.end} onClick={() => void proceed()}>
            Send result
          </Button>
        )}
      </div>
    </>
  );
}
