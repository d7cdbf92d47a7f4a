import type { ReactNode } from 'react';
import { modelFacts } from '../../core/claude/models';
import { type Conversation, nextStep, openCallsIn, type Turn } from '../../core/run/conversation';
import { stopReasonOf } from '../../core/run/reply';
import { formatCount, listOf, plural } from '../../core/words';
import { useActions, useApp, useAppState } from '../../store/hooks';
import { usePlayground, usePlaygroundActions } from '../../store/playground/hooks';
import { hasUndecidedCall, isCalling } from '../../store/playground/live-calls';
import { Button, LinkButton } from '../../ui/Button';
import styles from './Playground.module.css';
import { useWhyNotStart } from './selectors';
import { useMocks } from './use-mocks';

/** The way on from a conversation's last turn. */
export function NextStep({ conversation }: { conversation: Conversation }): ReactNode {
  const { maxTurns } = useAppState((state) => state.autoRun);
  const { proceed } = usePlaygroundActions();
  const turn = conversation.turns.at(-1);
  if (!turn) return null;

  switch (nextStep(turn)) {
    case 'prompt':
      return null;
    case 'answer':
      return <SendResults conversation={conversation} turn={turn} />;
    case 'retry':
      return <Retry turn={turn} />;
    case 'resume':
      return (
        <div className={styles.row}>
          <Button onClick={() => void proceed()}>Resume</Button>
          <span className={styles.muted}>A run waits for you after {plural(maxTurns, 'turn')}.</span>
        </div>
      );
  }
}

function SendResults({ conversation, turn }: { conversation: Conversation; turn: Turn }): ReactNode {
  const calls = openCallsIn(turn);
  const { answersWithMocks, maxTurns } = useAppState((state) => state.autoRun);
  const { proceed } = usePlaygroundActions();
  const mocks = useMocks(conversation);
  const names = calls.filter(({ block }) => mocks.has(block) && !mocks.get(block)).map(({ name }) => name);
  const app = useApp();
  const isWaiting = usePlayground((state) => isCalling(state, conversation));
  const isUndecided = useAppState(() => hasUndecidedCall(app, conversation));
  const whyNot = isWaiting ? 'Wait for the server, or stop the call.' : isUndecided && 'Run or refuse each call first.';
  const unmocked = listOf([...new Set(names)], 'or');

  return (
    <>
      {answersWithMocks && !whyNot && (
        <p className={styles.muted}>
          {unmocked
            ? `The run is waiting: there is no mock result for ${unmocked}.`
            : `A run takes up to ${plural(maxTurns, 'turn')} by itself. Send ${calls.length > 1 ? 'the results' : 'the result'} to go on.`}
        </p>
      )}
      {calls.length > 1 && (
        <Button disabledBecause={whyNot} onClick={() => void proceed()}>
          Send {calls.length} results together
        </Button>
      )}
    </>
  );
}

function Retry({ turn: { result, settings } }: { turn: Turn }): ReactNode {
  const whyNot = useWhyNotStart();
  const { retry } = usePlaygroundActions();
  const { updateSettings } = useActions();
  const roomier = Math.min(settings.maxTokens * 2, modelFacts(settings.model)?.maxOutputTokens ?? Infinity);
  // Once the setting has been raised, trying again takes it.
  const isRaised = useAppState(({ workspace }) => workspace.settings.maxTokens >= roomier);
  const needsRoom = result && stopReasonOf(result.reply) === 'max_tokens' && roomier > settings.maxTokens && !isRaised;
  const hasReplied = result && (result.outcome === 'complete' || result.reply.blocks.length > 0);

  function retryWithRoom(): void {
    updateSettings({ maxTokens: roomier });
    void retry();
  }

  return (
    <>
      {hasReplied && <p className={styles.muted}>This reply is left out of the history that is sent.</p>}
      <div className={styles.row}>
        <Button disabledBecause={whyNot} onClick={() => void retry()}>
          Try again
        </Button>
        {needsRoom && (
          <LinkButton disabledBecause={whyNot} onClick={retryWithRoom}>
            Try with max_tokens {formatCount(roomier)}
          </LinkButton>
        )}
      </div>
    </>
  );
}
