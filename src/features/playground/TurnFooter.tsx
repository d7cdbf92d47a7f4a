import { type ReactNode, useState } from 'react';
import { asString } from '../../core/document/json';
import { locateApiError } from '../../core/lint/api-error/locate';
import { type Conversation, sentDefinitions, type Turn } from '../../core/run/conversation';
import { type Failure, isConnectionFault } from '../../core/run/failure';
import { type Reply, stopReasonOf } from '../../core/run/reply';
import { obeysChoice } from '../../core/run/settings';
import { explainStop } from '../../core/run/stop-reasons';
import type { TurnResult } from '../../core/run/turn';
import { useActions } from '../../store/hooks';
import { usePlaygroundActions } from '../../store/playground/hooks';
import { LinkButton } from '../../ui/Button';
import { Notice } from '../../ui/notices';
import { MakeTest } from '../../widgets/cases/MakeTest';
import { FailureView } from '../../widgets/transcript/FailureView';
import { Figures } from './Figures';
import { choiceOf, isSimulated } from './labels';
import layout from './Playground.module.css';
import { RawDialog } from './RawDialog';
import { useWhyNotStart } from './selectors';
import styles from './Thread.module.css';
import { ToolLink } from './ToolLink';

interface TurnFooterProps {
  conversation: Conversation;
  index: number;
  turn: Turn;
  result: TurnResult;
  isCurrent: boolean;
}

/** How a turn ended, and what it took. */
export function TurnFooter({ conversation, index, turn, result, isCurrent }: TurnFooterProps): ReactNode {
  const [showsRaw, setShowsRaw] = useState(false);
  const { outcome, failure, reply } = result;
  const hasStopped = outcome === 'complete' || outcome === 'truncated';
  const isDryRun = isSimulated(conversation, turn);
  const whyNot = useWhyNotStart();
  const { runAgain } = usePlaygroundActions();

  return (
    <>
      {failure && (
        <FailureView failure={failure}>
          <Remedy conversation={conversation} failure={failure} />
        </FailureView>
      )}
      {!isDryRun && ignoresChoice(conversation, turn, reply) && (
        <Notice tone="warning">
          This reply does not follow tool_choice {choiceOf(turn.settings)}. The endpoint may not enforce it.
        </Notice>
      )}
      <div className={styles.footer}>
        {outcome === 'cancelled' && <p>{result.stoppedBecause ?? 'You stopped this request.'}</p>}
        {hasStopped && (
          <p>
            <code>stop: {stopReasonOf(reply) ?? 'none'}</code> · {explainStop(reply)}
          </p>
        )}
        {!isDryRun && <Figures result={result} model={turn.settings.model} replaced={turn.replaced} />}
        <div className={layout.row}>
          <LinkButton onClick={() => setShowsRaw(true)}>Raw</LinkButton>
          {isCurrent && conversation.turns.length > 1 && (
            <LinkButton
              title="Sends this turn with the tools as they are now, and shows both answers."
              disabledBecause={whyNot}
              onClick={() => void runAgain(index)}
            >
              Rerun this turn
            </LinkButton>
          )}
          <MakeTest dialogue={conversation} index={index} />
        </div>
      </div>
      {showsRaw && (
        <RawDialog conversation={conversation} index={index} result={result} onClose={() => setShowsRaw(false)} />
      )}
    </>
  );
}

function ignoresChoice({ tools }: Conversation, { settings }: Turn, reply: Reply): boolean {
  const hasEndedFreely = ['tool_use', 'end_turn'].includes(stopReasonOf(reply) ?? '');
  const called = reply.blocks.flatMap(({ content }) => ('input' in content ? (asString(content.name) ?? '') : []));
  return hasEndedFreely && tools.length > 0 && !obeysChoice(settings, called);
}

function Remedy({ conversation, failure }: { conversation: Conversation; failure: Failure }): ReactNode {
  const { openDialog } = useActions();
  if (failure.kind === 'bad-request') {
    const place = locateApiError(failure.detail, sentDefinitions(conversation.tools));
    // These are the very tools that were sent, so the index holds even where the finder sees no fault.
    const tool = conversation.tools[place?.tool ?? place?.namedIndex ?? -1];
    return place && tool && <ToolLink toolId={tool.id} path={place.tool === undefined ? [] : place.path} />;
  }
  const isMisaddressed = ['unreachable', 'blocked', 'not-found', 'not-messages-api', 'unexpected'].includes(
    failure.kind,
  );
  if (!isMisaddressed && !isConnectionFault(failure)) return null;
  return <LinkButton onClick={() => openDialog({ kind: 'connection' })}>Change the connection</LinkButton>;
}
