import { Check, X } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { newErrorsOf } from '../../../core/assist/proposal';
import { workspaceTarget } from '../../../core/lint/target';
import { formatCount, plural } from '../../../core/words';
import { labelOf } from '../../../core/workspace/tools';
import { useProposals, useProposalsState } from '../../../store/assist/proposals';
import { useActions, useAppState } from '../../../store/hooks';
import { Button, LinkButton } from '../../../ui/Button';
import { Notice } from '../../../ui/notices';
import { VirtualList } from '../../../ui/VirtualList';
import styles from './improve.module.css';
import { ProposalView } from './ProposalView';
import { idsOf, isOpen, isProposed, lacksProposal, type Proposed } from './rows';
import { AskingStatus, StatusBadge, Step, type StepProps } from './Step';

const ROW_HEIGHT = 34;
const MOVES: Readonly<Record<string, number>> = { arrowdown: 1, j: 1, arrowup: -1, k: -1 };

export function ReviewStep({ rows, goTo, finish }: StepProps): ReactNode {
  const { closeDialog } = useActions();
  const { choose, apply, drop } = useProposals();
  const { asking } = useProposalsState();
  const workspace = useAppState((state) => state.workspace);
  const proposed = rows.filter(isProposed);
  // By id, as proposals that arrive during the review must not move it.
  const [currentId, setCurrentId] = useState(proposed.find(({ status }) => status === 'undecided')?.tool.id);
  const index = Math.max(0, idsOf(proposed).indexOf(currentId ?? ''));
  const current = proposed[index];
  const takeButton = useRef<HTMLButtonElement>(null);
  useEffect(() => takeButton.current?.focus(), []);
  if (!current) return null;

  const isSound = ({ tool, proposal }: Proposed): boolean =>
    newErrorsOf(tool, proposal, workspaceTarget(workspace)).length === 0;
  const cannotLeave = !isOpen(current) && 'There is nothing to decide.';
  const cannotTake = cannotLeave || (!isSound(current) && 'The API would reject it.');
  const taken = proposed.filter(({ status }) => status === 'take');
  const undecided = proposed.filter(({ status }) => status === 'undecided');
  const missing = rows.filter(lacksProposal);

  function show(row: Proposed | undefined): void {
    if (row) setCurrentId(row.tool.id);
    // A row of the list may be scrolled out of the page, and would take the focus with it.
    takeButton.current?.focus();
  }

  const decide = (choice: 'take' | 'leave'): void => {
    choose([current.tool.id], choice);
    const others = [...proposed.slice(index + 1), ...proposed.slice(0, index)];
    show(others.find(({ status }) => status === 'undecided'));
  };

  function applyThese(these: readonly Proposed[]): void {
    apply(idsOf(these));
    if (workspace.cases.length > 0 || rows.some(({ status }) => status === 'waiting')) goTo('test');
    else closeDialog();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    const move = MOVES[key];
    const isForControl = key.startsWith('arrow') && (event.target as Element).matches('[role="group"], input');
    if (move && !isForControl) show(proposed[index + move]);
    else if (key === 't' && !event.repeat && !cannotTake) decide('take');
    else if (key === 'l' && !event.repeat && !cannotLeave) decide('leave');
    else return;
    event.preventDefault();
  }

  if (rows.length === 1) {
    const leave = (): void => {
      drop(idsOf(rows));
      closeDialog();
    };
    const buttons = (
      <>
        <Button onClick={leave}>{isOpen(current) ? 'Leave it' : 'Done'}</Button>
        <Button ref={takeButton} variant="primary" disabledBecause={cannotTake} onClick={() => applyThese(proposed)}>
          Apply
        </Button>
      </>
    );
    return (
      <Step buttons={buttons}>
        <AskingStatus />
        <ProposalView row={current} />
      </Step>
    );
  }

  const buttons = (
    <>
      <Button
        disabledBecause={undecided.length === 0 && 'Each has been taken or left.'}
        onClick={() => choose(idsOf(undecided.filter(isSound)), 'take')}
      >
        Take the rest
      </Button>
      {taken.length + undecided.length === 0 && !asking ? (
        <Button variant="primary" onClick={finish}>
          Done
        </Button>
      ) : (
        <Button
          variant="primary"
          disabledBecause={taken.length === 0 && 'Take a proposal first.'}
          onClick={() => applyThese(taken)}
        >
          Apply {formatCount(taken.length)} taken
        </Button>
      )}
    </>
  );
  return (
    <Step
      note={`${formatCount(undecided.length)} to review. T takes, L leaves, and the arrow keys move.`}
      buttons={buttons}
    >
      <AskingStatus />
      {!asking && missing.length > 0 && (
        <Notice tone="warning">
          {plural(missing.length, 'tool has', 'tools have')} no proposal.{' '}
          <LinkButton onClick={() => goTo('ask')}>See which, and ask again</LinkButton>
        </Notice>
      )}
      <Keys onKeyDown={onKeyDown} />
      <div className={styles.review}>
        <VirtualList
          label="Proposals"
          items={proposed}
          rowHeight={ROW_HEIGHT}
          keyOf={({ tool }) => tool.id}
          activeIndex={index}
          className={styles.list}
        >
          {(row) => (
            <button
              type="button"
              className={styles.row}
              aria-current={row === current}
              tabIndex={row === current ? 0 : -1}
              onClick={() => show(row)}
            >
              <code>{labelOf(row.tool)}</code>
              <StatusBadge status={row.status} />
            </button>
          )}
        </VirtualList>
        <section aria-label="Proposal" tabIndex={-1} className={styles.detail}>
          <div className={styles.line}>
            <h3 aria-live="polite">
              <code>{labelOf(current.tool)}</code> <StatusBadge status={current.status} />
            </h3>
            <Button
              ref={takeButton}
              icon={Check}
              aria-keyshortcuts="T"
              disabledBecause={cannotTake}
              onClick={() => decide('take')}
            >
              Take
            </Button>
            <Button icon={X} aria-keyshortcuts="L" disabledBecause={cannotLeave} onClick={() => decide('leave')}>
              Leave
            </Button>
          </div>
          <div key={current.tool.id} className={styles.proposal}>
            <ProposalView row={current} />
          </div>
        </section>
      </div>
    </Step>
  );
}

/** Hears keys wherever the focus is: it goes nowhere when Stop is pressed and disappears. */
function Keys({ onKeyDown }: { onKeyDown: (event: KeyboardEvent) => void }): ReactNode {
  useEffect(() => {
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, [onKeyDown]);
  return null;
}
