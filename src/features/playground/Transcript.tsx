import { FlaskConical } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { printJson } from '../../core/document/print';
import { type Conversation, nextStep, openCalls, type Turn } from '../../core/run/conversation';
import { explainFailure } from '../../core/run/failure';
import { answeringModel, EMPTY_REPLY, type ToolCall } from '../../core/run/reply';
import type { RetryNotice } from '../../core/run/turn';
import { usePlayground } from '../../store/playground/hooks';
import { Badge } from '../../ui/Badge';
import { Notice, Spinner } from '../../ui/notices';
import { ReplyView, UserBubble } from '../../widgets/transcript/ReplyView';
import { AnswerForm } from './AnswerForm';
import { CheckedCall } from './CheckedCall';
import { choiceOf } from './labels';
import layout from './Playground.module.css';
import styles from './Thread.module.css';
import { TurnFooter } from './TurnFooter';

interface TranscriptProps {
  conversation: Conversation;
  /** Whether the last turn's calls get a form for their results. */
  isAnswerable?: boolean;
}

export function Transcript({ conversation, isAnswerable }: TranscriptProps): ReactNode {
  return conversation.turns.map((turn, index) => (
    <TurnView key={index} conversation={conversation} isAnswerable={isAnswerable} turn={turn} index={index} />
  ));
}

function TurnView({
  conversation,
  isAnswerable,
  turn,
  index,
}: TranscriptProps & { turn: Turn; index: number }): ReactNode {
  const isLast = index === conversation.turns.length - 1;
  const progress = usePlayground(({ running }) => (isLast ? running.get(conversation.id) : undefined));
  const { prompt, settings, result } = turn;
  const reply = result?.reply ?? progress?.reply ?? EMPTY_REPLY;
  const awaited = isAnswerable && isLast && nextStep(turn) === 'answer' ? openCalls(reply) : [];

  const renderCall = (call: ToolCall): ReactNode => (
    // A call can still turn out to be cut off until its turn has ended.
    <CheckedCall conversation={conversation} call={call} isSettled={result !== undefined}>
      {awaited.some(({ block }) => block === call.block) && (
        <AnswerForm conversation={conversation} call={call} isOnlyCall={awaited.length === 1} />
      )}
    </CheckedCall>
  );

  return (
    <div role="group" aria-label={`Turn ${index + 1}`} className={layout.stack}>
      {prompt !== undefined && <UserBubble>{prompt}</UserBubble>}
      <Answers turn={turn} previous={conversation.turns[index - 1]} />
      <div className={layout.row}>
        {conversation.isDryRun && (
          <Badge tone="warning" icon={FlaskConical}>
            Dry run, not Claude
          </Badge>
        )}
        <span className={styles.footer}>
          {!conversation.isDryRun && `${answeringModel(reply, settings.model)} · `}tool_choice {choiceOf(settings)}
        </span>
      </div>
      <ReplyView reply={reply} renderCall={renderCall} />
      {progress?.retry && <Retrying notice={progress.retry} />}
      {progress && !progress.retry && (
        <Spinner>{reply.blocks.length > 0 ? 'Receiving…' : 'Waiting for the reply…'}</Spinner>
      )}
      {result && <TurnFooter conversation={conversation} index={index} turn={turn} result={result} />}
      {!result && !progress && <Notice>The page closed before this reply arrived.</Notice>}
    </div>
  );
}

function Answers({ turn, previous }: { turn: Turn; previous?: Turn }): ReactNode {
  const calls = openCalls(previous?.result?.reply ?? EMPTY_REPLY);
  return turn.answers?.map(({ content, isError }, index) => (
    <div key={index} className={styles.answer}>
      <p className={styles.footer}>
        tool_result <code>{calls[index]?.name}</code> {isError && <Badge tone="error">error</Badge>}
      </p>
      <pre>{(typeof content === 'string' ? content : printJson(content)) || '(empty)'}</pre>
    </div>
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
