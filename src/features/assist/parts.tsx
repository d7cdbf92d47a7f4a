import { Sparkles, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Finding } from '../../core/lint/rule';
import { useActions, useAppState, useIsDryRun } from '../../store/hooks';
import { Badge } from '../../ui/Badge';
import { Button, LinkButton } from '../../ui/Button';
import { Notice, Spinner } from '../../ui/notices';
import styles from './assist.module.css';
import type { Help } from './use-help';

type Progress = Omit<Help<unknown>, 'ask'>;

/** Says up front that Dry run will not do, before anything has been typed. */
export function ConnectionNeeded(): ReactNode {
  const { openDialog } = useActions();
  const isDryRun = useIsDryRun();
  const returnTo = useAppState(({ dialog }) => dialog);
  if (!isDryRun) return null;
  return (
    <Notice tone="warning">
      This needs Claude itself, and Dry run is only a word matcher.{' '}
      <LinkButton onClick={() => openDialog({ kind: 'connection', returnTo })}>Connect to Claude</LinkButton>
    </Notice>
  );
}

export function HelpStatus({ help }: { help: Progress }): ReactNode {
  const model = useAppState(({ workspace }) => workspace.settings.model);
  if (help.isAsking) return <Spinner>Asking {model}</Spinner>;
  return help.fault && <Notice tone="error">Nothing was changed. {help.fault}</Notice>;
}

interface AskButtonProps {
  help: Progress;
  disabledBecause?: string | false;
  onAsk: () => void;
  children: string;
}

export function AskButton({ help, disabledBecause, onAsk, children }: AskButtonProps): ReactNode {
  if (help.isAsking) {
    return (
      <Button icon={Square} onClick={help.stop}>
        Stop
      </Button>
    );
  }
  return (
    <Button
      variant={help.answer ? 'default' : 'primary'}
      icon={Sparkles}
      disabledBecause={help.disabledBecause || disabledBecause}
      onClick={onAsk}
    >
      {help.answer ? 'Ask again' : children}
    </Button>
  );
}

/** What the checks have to say about a proposal that it let through. */
export function Findings({ findings }: { findings: readonly Finding[] }): ReactNode {
  if (findings.length === 0) return <Notice tone="ok">The checks find no problem in it.</Notice>;
  return (
    <ul aria-label="Problems that remain" className={styles.findings}>
      {findings.map(({ severity, message }, index) => (
        <li key={index}>
          <Badge tone={severity}>{severity}</Badge> {message}
        </li>
      ))}
    </ul>
  );
}
