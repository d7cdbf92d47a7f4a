import type { ReactNode } from 'react';
import { type Conversation, NO_RESULT } from '../../core/run/conversation';
import type { ToolCall } from '../../core/run/reply';
import { usePlaygroundActions } from '../../store/playground/hooks';
import { Button } from '../../ui/Button';
import styles from './Playground.module.css';
import { ResultFields } from './ResultFields';
import { useMocks } from './use-mocks';

interface AnswerFormProps {
  conversation: Conversation;
  call: ToolCall;
  /** Its place among the open calls. */
  index: number;
  /** Parallel calls are answered together, by one button after them all. */
  isOnlyCall: boolean;
}

export function AnswerForm({ conversation, call, index, isOnlyCall }: AnswerFormProps): ReactNode {
  const mock = useMocks(conversation).get(call.block);
  const { proceed } = usePlaygroundActions();
  const send = (): void => void proceed();

  return (
    <ResultFields
      conversation={conversation}
      turn={conversation.turns.length}
      index={index}
      call={call}
      initial={mock ?? NO_RESULT}
      onSend={send}
    >
      {isOnlyCall && (
        <Button small className={styles.end} onClick={send}>
          Send result
        </Button>
      )}
    </ResultFields>
  );
}
