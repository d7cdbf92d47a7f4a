import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { plural } from '../../../core/words';
import { labelOf } from '../../../core/workspace/tools';
import { useProposals, useProposalsState } from '../../../store/assist/proposals';
import { useActions, useAppState } from '../../../store/hooks';
import type { DialogProps } from '../../../store/state';
import { LinkButton } from '../../../ui/Button';
import { Dialog } from '../../../ui/Dialog';
import { EmptyState } from '../../../ui/notices';
import { Segmented } from '../../../ui/Segmented';
import { AskStep, notesKey } from './AskStep';
import styles from './improve.module.css';
import { ReviewStep } from './ReviewStep';
import { canImprove, idsOf, isApplied, isOpen, isProposed, type Row, rowOf } from './rows';
import type { StepName } from './Step';
import { TestStep } from './TestStep';

const STEPS = {
  ask: { label: 'Ask', View: AskStep },
  review: { label: 'Review', View: ReviewStep },
  test: { label: 'Test', View: TestStep },
} as const;

export function ImproveDialog({ toolIds }: DialogProps['improve']): ReactNode {
  const { load } = useProposals();
  const [isLoaded, setLoaded] = useState(false);
  useEffect(() => void load().then(() => setLoaded(true)), [load]);
  return isLoaded && <Improve key={toolIds.join()} toolIds={toolIds} />;
}

function Improve({ toolIds }: DialogProps['improve']): ReactNode {
  const { openDialog, closeDialog, notify, setUnsent } = useActions();
  const { drop } = useProposals();
  const state = useProposalsState();
  const { tools, cases } = useAppState(({ workspace }) => workspace);
  const [rows, elsewhere] = useMemo(() => {
    const chosen = new Set(toolIds);
    const all = tools.filter(canImprove).map((tool) => rowOf(tool, state));
    return [
      all.filter(({ tool }) => chosen.has(tool.id)),
      all.filter((row) => !chosen.has(row.tool.id) && isPending(row)),
    ];
  }, [toolIds, tools, state]);

  const [wanted, setWanted] = useState<StepName>(() => {
    if (rows.some(isPending)) return 'review';
    return rows.some(isApplied) && cases.length > 0 ? 'test' : 'ask';
  });
  const reached: StepName[] = ['ask'];
  if (rows.some(isProposed)) reached.push('review');
  if (rows.some(isApplied)) reached.push('test');
  const step = reached.includes(wanted) ? wanted : (reached.at(-1) ?? 'ask');
  const { View } = STEPS[step];

  function close(): void {
    closeDialog();
    if (!rows.some(isPending)) return;
    const message = state.asking ? 'Claude is still being asked.' : "Claude's proposals are kept.";
    notify(message, { label: 'Reopen', run: () => openDialog({ kind: 'improve', toolIds }) });
  }

  function finish(): void {
    drop(idsOf(rows.filter((row) => isProposed(row) && !isPending(row))));
    if (rows.some(isApplied)) setUnsent(notesKey(rows), undefined);
    close();
  }

  const [first, second] = rows;
  const what = first && !second ? labelOf(first.tool) : plural(rows.length, 'tool');
  return (
    <Dialog flush title={`Improve ${what} with Claude`} size={second ? 'large' : 'medium'} onClose={close}>
      {(reached.length > 1 || elsewhere.length > 0) && (
        <div className={styles.steps}>
          {reached.length > 1 && (
            <Segmented
              label="Step"
              value={step}
              options={reached.map((value) => ({ value, label: STEPS[value].label }))}
              onValue={setWanted}
            />
          )}
          {elsewhere.length > 0 && (
            <LinkButton onClick={() => openDialog({ kind: 'improve', toolIds: idsOf([...rows, ...elsewhere]) })}>
              Also review {plural(elsewhere.length, 'other tool')}
            </LinkButton>
          )}
        </div>
      )}
      {first ? (
        <View rows={rows} goTo={setWanted} finish={finish} />
      ) : (
        <EmptyState title="There is no tool to improve">
          Only custom tools have a description of yours. A deleted one is in Recently deleted, in the workspace menu.
        </EmptyState>
      )}
    </Dialog>
  );
}

/** Paid for, or about to be, and neither applied nor left. */
function isPending(row: Row): boolean {
  return row.status === 'waiting' || (isOpen(row) && row.status !== 'leave');
}
