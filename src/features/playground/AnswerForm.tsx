import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Conversation, NO_RESULT, type ToolResult } from '../../core/run/conversation';
import type { ToolCall } from '../../core/run/reply';
import { useApp, useAppState } from '../../store/hooks';
import { useListed, useLive } from '../../store/live/hooks';
import { isAllowed, LIVE, type RealCall } from '../../store/live/live';
import { toolNow } from '../../store/playground/answers';
import { usePlayground, usePlaygroundActions } from '../../store/playground/hooks';
import { realCallFor } from '../../store/playground/live-calls';
import { typedKey, typedResultJson, typeResult } from '../../store/playground/typed';
import { Button, LinkButton } from '../../ui/Button';
import { Spinner } from '../../ui/notices';
import { RealCallNotes } from '../../widgets/live/RealCallNotes';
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
  const app = useApp();
  const turn = conversation.turns.length;
  const mock = useMocks(conversation).get(call.block);
  const listed = useListed(useAppState(({ workspace }) => toolNow(workspace, conversation, call)));
  const hasResult = useAppState((state) => typedResultJson(state, conversation, turn, index) !== undefined);
  const stop = usePlayground(({ calling }) => calling.get(typedKey(conversation, turn, index)));
  const { proceed } = usePlaygroundActions();
  const send = (): void => void proceed();
  const setResult = (result?: ToolResult): void => typeResult(app, conversation, turn, index, result);
  const real = listed && realCallFor(app, conversation, call);

  if (stop) {
    return (
      <div className={styles.row}>
        <Spinner>Waiting for the server…</Spinner>
        <Button small className={styles.end} onClick={stop}>
          Stop the call
        </Button>
      </div>
    );
  }
  if (real && !hasResult) {
    return (
      <Approval conversation={conversation} call={call} index={index} real={real}>
        <LinkButton onClick={() => setResult(mock ?? NO_RESULT)}>{mock ? 'Use the mock' : 'Type a result'}</LinkButton>
      </Approval>
    );
  }
  return (
    <ResultFields
      conversation={conversation}
      turn={turn}
      index={index}
      call={call}
      initial={mock ?? NO_RESULT}
      onSend={send}
    >
      {real && (
        <LinkButton title="Drops this result, and asks again whether to run the call." onClick={() => setResult()}>
          Discard
        </LinkButton>
      )}
      {isOnlyCall && (
        <Button small className={styles.end} onClick={send}>
          Send result
        </Button>
      )}
    </ResultFields>
  );
}

interface ApprovalProps extends Omit<AnswerFormProps, 'isOnlyCall'> {
  real: RealCall;
  children: ReactNode;
}

function Approval({ conversation, call, index, real, children }: ApprovalProps): ReactNode {
  const { allow } = useApp().part(LIVE);
  const mayAllow = useLive((state) => !isAllowed(state, real)) && !conversation.isDryRun;
  const { decide } = usePlaygroundActions();
  const run = (): void => void decide(index, real);

  return (
    <>
      <RealCallNotes call={real} calledAs={call.name} />
      {conversation.isDryRun && <p className={styles.muted}>Dry run wrote these arguments, but the tool is real.</p>}
      <div className={styles.buttons}>
        <Button small variant="primary" icon={Play} onClick={run}>
          Run on the server
        </Button>
        <Button small onClick={() => void decide(index, undefined)}>
          Refuse
        </Button>
      </div>
      <div className={styles.row}>
        {mayAllow && (
          <LinkButton
            title={`Runs this call, and the model's later calls to ${real.name}, until the page is reloaded.`}
            onClick={() => {
              allow(real);
              run();
            }}
          >
            Run, and allow for this visit
          </LinkButton>
        )}
        {children}
      </div>
    </>
  );
}
