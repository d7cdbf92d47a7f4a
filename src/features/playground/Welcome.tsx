import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useActions, useAppState, useIsDryRun } from '../../store/hooks';
import { usePlaygroundActions } from '../../store/playground/hooks';
import { Button, LinkButton } from '../../ui/Button';
import { Notice } from '../../ui/notices';
import styles from './Playground.module.css';
import { useWhyNotStart } from './selectors';

export function Welcome(): ReactNode {
  const suggestions = useAppState(({ workspace }) => workspace.suggestedPrompts);
  const hasTools = useAppState(({ workspace }) => workspace.tools.some(({ enabled }) => enabled));
  const isDryRun = useIsDryRun();
  const whyNot = useWhyNotStart();
  const { openDialog } = useActions();
  const { send } = usePlaygroundActions();

  return (
    <div className={styles.welcome}>
      <h3>See which tool gets called</h3>
      <p className={styles.muted}>
        {hasTools
          ? `A prompt goes with every tool that is on. ${suggestions.length > 0 ? 'Try one of these, or write your own.' : 'Write one below, as a user would.'}`
          : 'No tool is on. Add one or switch one on, then write a prompt below.'}
      </p>
      {suggestions.map((prompt, index) => (
        <Button key={index} className={styles.suggestion} disabledBecause={whyNot} onClick={() => void send(prompt)}>
          {prompt}
          <ArrowRight aria-hidden />
        </Button>
      ))}
      {isDryRun && (
        <Notice>
          Dry run is not Claude: it picks a tool by matching words, and needs no key.{' '}
          <LinkButton onClick={() => openDialog({ kind: 'connection' })}>Connect to Claude</LinkButton>
        </Notice>
      )}
    </div>
  );
}
