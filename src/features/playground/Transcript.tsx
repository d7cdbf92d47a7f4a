import { FlaskConical } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { type Conversation, nextStep, openCalls, type Turn } from '../../core/run/conversation';
import { explainFailure } from '../../core/run/failure';
import { answeringModel, EMPTY_REPLY, type ToolCall } from '../../core/run/reply';
import type { RetryNotice } from '../../core/run/turn';
import { usePlayground } from '../../store/playground/hooks';
import { Badge } from '../../ui/Badge';
import { Disclosure } from '../../ui/Disclosure';
import { Notice, Spinner } from '../../ui/notices';
import { ReplyView } from '../../widgets/transcript/ReplyView';
import { AnswerForm } from './AnswerForm';
import { CheckedCall } from './CheckedCall';
import { Figures } from './Figures';
import { choiceOf, isSimulated } from './labels';
import layout from './Playground.module.css';
import styles from './Thread.module.css';
import { TurnFooter } from './TurnFooter';
import { UserSide } from './UserSide';

interface TranscriptProps {
  conversation: Conversation;
  /** The first turn to show. */
  from?: number;
  /** Whether its turns can be edited and run again. */
  isCurrent?: boolean;
  /** Whether the last turn's calls get a form for their results. */
  isAnswerable?: boolean;
}

export function Transcript(props: TranscriptProps): ReactNode {
  return props.conversation.turns
    .map((turn, index) => <TurnView key={index} {...props} turn={turn} index={index} />)
    .slice(props.from);
}

function TurnView({
  conversation,
  isCurrent = false,
  isAnswerable,
  turn,
  index,
}: TranscriptProps & { turn: Turn; index: number }): ReactNode {
  const isLast = index === conversation.turns.length - 1;
  const progress = usePlayground(({ running }) => (isLast ? running.get(conversation.id) : undefined));
  const isElsewhere = usePlayground(({ elsewhere }) => isLast && elsewhere.includes(conversation.id));
  const isDryRun = isSimulated(conversation, turn);
  const { settings, result, isLeftOut } = turn;
  const reply = result?.reply ?? progress?.reply ?? EMPTY_REPLY;
  const awaited = isAnswerable && isLast && nextStep(turn) === 'answer' ? openCalls(reply) : [];

  const renderCall = (call: ToolCall): ReactNode => (
    // A call can still turn out to be cut off until its turn has ended.
    <CheckedCall conversation={conversation} call={call} isSettled={result !== undefined}>
      {awaited.some(({ block }) => block === call.block) && (
        <AnswerForm
          conversation={conversation}
          call={call}
          index={awaited.findIndex(({ block }) => block === call.block)}
          isOnlyCall={awaited.length === 1}
        />
      )}
    </CheckedCall>
  );

  return (
    <div role="group" aria-label={`Turn ${index + 1}`} className={layout.stack}>
      <UserSide conversation={conversation} turn={turn} index={index} isEditable={isCurrent} />
      <div className={layout.row}>
        {isDryRun && (
          <Badge tone="warning" icon={FlaskConical}>
            Dry run, not Claude
          </Badge>
        )}
        <span className={styles.footer}>
          {!isDryRun && `${answeringModel(reply, settings.model)} · `}tool_choice {choiceOf(settings)}
        </span>
      </div>
      <EarlierTries turn={turn} isDryRun={isDryRun} />
      <ReplyView reply={reply} renderCall={renderCall} />
      {progress?.retry && <Retrying notice={progress.retry} />}
      {progress && !progress.retry && (
        <Spinner>{reply.blocks.length > 0 ? 'Receiving…' : 'Waiting for the reply…'}</Spinner>
      )}
      {result && (
        <TurnFooter conversation={conversation} index={index} turn={turn} result={result} isCurrent={isCurrent} />
      )}
      {!result && !progress && isElsewhere && <Spinner>Another tab is waiting for this reply…</Spinner>}
      {!result && !progress && !isElsewhere && <Notice>The page closed before this reply arrived.</Notice>}
      {isLeftOut && <p className={layout.muted}>This turn is left out of the requests that follow it.</p>}
    </div>
  );
}

/** Open while no later try has brought anything, so that asking again never hides what had arrived. */
function EarlierTries({
  turn: { replaced = [], result, settings },
  isDryRun,
}: {
  turn: Turn;
  isDryRun: boolean;
}): ReactNode {
  return replaced.map((tried, index) => (
    <Disclosure
      key={index}
      summary={replaced.length > 1 ? `Earlier try ${index + 1}` : 'Earlier try'}
      open={index === replaced.length - 1 && !result?.reply.blocks.length}
    >
      <div className={layout.stack}>
        <ReplyView reply={tried.reply} />
        {!isDryRun && <Figures result={tried} model={settings.model} />}
      </div>
    </Disclosure>
  ));
}

function Retrying({ notice: { failure, retry, maxRetries, at } }: { notice: RetryNotice }): ReactNode {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 250);
    return () => clearInterval(timer);
  }, []);

  const seconds = Math.ceil((at - now) / 1000);
  return (
    <Notice tone="warning">
      <span role="status">
        {explainFailure(failure).title} Retry {retry} of {maxRetries}
      </span>
      {seconds > 0 ? ` in ${seconds} s.` : ' is on its way.'}
    </Notice>
  );
}
