import { Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatCount } from '../../../core/words';
import { useProposals, useProposalsState } from '../../../store/assist/proposals';
import { Badge } from '../../../ui/Badge';
import { Button } from '../../../ui/Button';
import { Notice, Spinner } from '../../../ui/notices';
import styles from './improve.module.css';
import { type Row, STATUSES } from './rows';

export type StepName = 'ask' | 'review' | 'test';

export interface StepProps {
  rows: readonly Row[];
  goTo: (step: StepName) => void;
  /** Drops the proposals that were applied or left, and closes the dialog. */
  finish: () => void;
}

/** The dialog's content at one step, over its buttons. `note` stands beside them. */
export function Step({
  note,
  buttons,
  children,
}: {
  note?: ReactNode;
  buttons: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <>
      <div className={styles.step}>{children}</div>
      <div className={styles.footer}>
        <p className={styles.note}>{note}</p>
        {buttons}
      </div>
    </>
  );
}

export function StatusBadge({ status }: Pick<Row, 'status'>): ReactNode {
  return status && <Badge tone={STATUSES[status].tone}>{STATUSES[status].label}</Badge>;
}

export function AskingStatus(): ReactNode {
  const { stop } = useProposals();
  const { asking, stoppedBecause } = useProposalsState();
  if (!asking) return stoppedBecause && <Notice tone="error">The asking stopped. {stoppedBecause}</Notice>;
  const { total, waiting, isPaused } = asking;
  return (
    <div className={styles.line}>
      <Spinner>
        {isPaused ? 'Waiting for the rate limit' : 'Asking Claude'}
        {total > 1 && `: ${formatCount(total - waiting.size)} of ${formatCount(total)} answered`}
      </Spinner>
      <Button small icon={Square} onClick={stop}>
        Stop
      </Button>
    </div>
  );
}
