import { type ReactNode, useEffect, useRef } from 'react';
import { type Conversation, changesSince } from '../../core/run/conversation';
import { useAppState, useIsDryRun } from '../../store/hooks';
import { usePlayground, usePlaygroundActions } from '../../store/playground/hooks';
import { LinkButton } from '../../ui/Button';
import { classes } from '../../ui/classes';
import { Notice } from '../../ui/notices';
import { CompareMenu } from './CompareMenu';
import { NextStep } from './NextStep';
import layout from './Playground.module.css';
import { useWhyNotStart } from './selectors';
import styles from './Thread.module.css';
import { Transcript } from './Transcript';

/** The current conversation, with what can be done next. */
export function Thread({ conversation }: { conversation: Conversation }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const isRunning = usePlayground(({ running }) => running.has(conversation.id));
  const isElsewhere = usePlayground(({ elsewhere }) => elsewhere.includes(conversation.id));
  const isSameResponder = useIsDryRun() === conversation.isDryRun;

  useEffect(() => {
    if (!isRunning) return;
    scroller.current?.scrollTo({ top: 0 });
    // The button that started the turn has gone, and would take the keyboard's place with it.
    if (document.activeElement === document.body) scroller.current?.focus();
  }, [isRunning]);

  return (
    <div
      ref={scroller}
      role="group"
      aria-label="Conversation"
      aria-busy={isRunning}
      tabIndex={0}
      className={styles.scroller}
    >
      <div className={classes(layout.stack, styles.thread)}>
        <Transcript conversation={conversation} isCurrent isAnswerable={isSameResponder} />
        {!isRunning && !isElsewhere && isSameResponder && <NextStep conversation={conversation} />}
        {!isRunning && <Rerun conversation={conversation} isSameResponder={isSameResponder} />}
      </div>
    </div>
  );
}

const SUBJECTS = { tools: 'Tools', system: 'The system prompt' };

function Rerun({ conversation, isSameResponder }: { conversation: Conversation; isSameResponder: boolean }): ReactNode {
  const changed = useAppState(({ workspace }) => changesSince(conversation, workspace)[0]);
  const whyNot = useWhyNotStart();
  const { runAgain, open } = usePlaygroundActions();

  const actions = (
    <div className={layout.row}>
      <LinkButton
        title="Sends the first prompt again, and shows both answers."
        disabledBecause={whyNot}
        onClick={() => void runAgain()}
      >
        Run again
      </LinkButton>
      <CompareMenu conversation={conversation} />
      {changed && <LinkButton onClick={() => open()}>Start afresh</LinkButton>}
    </div>
  );
  if (isSameResponder && !changed) return actions;
  return (
    <Notice tone="warning">
      {changed && <p>{SUBJECTS[changed]} changed since this run. The conversation keeps what it began with.</p>}
      {!isSameResponder && (
        <p>
          {conversation.isDryRun
            ? 'This was a Dry run, which a model cannot carry on.'
            : 'Dry run cannot carry on a real conversation. Connect to go on.'}
        </p>
      )}
      {actions}
    </Notice>
  );
}
