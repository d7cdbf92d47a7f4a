import { ChartBar } from 'lucide-react';
import { type ReactNode, useMemo, useRef, useState } from 'react';
import { canDefer } from '../../core/budget/edits';
import { coverageOf } from '../../core/evals/by-tool';
import { plural } from '../../core/words';
import { useRunsState } from '../../store/evals/runs';
import { useActions, useAppState } from '../../store/hooks';
import { Button } from '../../ui/Button';
import { EmptyState, Notice, Spinner } from '../../ui/notices';
import { Pane } from '../../ui/Pane';
import { CachingCard } from './CachingCard';
import { DeferralCard } from './DeferralCard';
import { DescriptionEditor, type Queue } from './DescriptionEditor';
import { FirstActions } from './FirstActions';
import styles from './OverviewView.module.css';
import { orderBy, rowsOf } from './rows';
import { StrictCard } from './StrictCard';
import { Summary } from './Summary';
import { ToolTable } from './ToolTable';
import { type Snapshot, useSnapshot } from './use-snapshot';

export function OverviewView(): ReactNode {
  const visit = useAppState((state) => state.visit);
  return <Overview key={visit} />;
}

function Overview(): ReactNode {
  const snapshot = useSnapshot();
  const { showView } = useActions();
  return (
    <Pane label="Overview" className={styles.view}>
      {!snapshot && (
        <div className={styles.main}>
          <Spinner>Reading the tools…</Spinner>
        </div>
      )}
      {snapshot?.budget.lines.length === 0 && (
        <EmptyState
          icon={ChartBar}
          title="No tools to show"
          actions={<Button onClick={() => showView('design')}>Go to Design</Button>}
        >
          {snapshot.budget.unreadable > 0 ? 'Mend the broken JSON' : 'Add a tool or switch one on'}, and its problems,
          tokens and cost show here.
        </EmptyState>
      )}
      {snapshot && snapshot.budget.lines.length > 0 && <WholeSet {...snapshot} />}
    </Pane>
  );
}

function WholeSet({ workspace, budget, report, actions }: Snapshot): ReactNode {
  const records = useRunsState((state) => state.records);
  const coverage = useMemo(() => coverageOf(workspace, records ?? []), [workspace, records]);
  const rows = useMemo(
    () => rowsOf(budget, workspace.tools, report, coverage.tools),
    [budget, workspace, report, coverage],
  );
  const [order, setOrder] = useState(orderBy('tokens'));
  const [chosenIds, setChosenIds] = useState<ReadonlySet<string>>(new Set());
  const [queue, setQueue] = useState<Queue>();
  const main = useRef<HTMLDivElement>(null);
  const opener = useRef<Element>(null);

  function describe(toolIds: readonly string[], startId = ''): void {
    opener.current = document.activeElement;
    setQueue({ toolIds, at: Math.max(0, toolIds.indexOf(startId)) });
  }

  function follow(next?: Queue): void {
    setQueue(next);
    if (next) return;
    // The button that opened the editor may have gone with its action.
    const { current } = opener;
    (current instanceof HTMLElement && current.isConnected ? current : main.current)?.focus();
  }

  return (
    <div className={styles.layout}>
      <div ref={main} tabIndex={-1} className={styles.main}>
        {queue ? (
          <DescriptionEditor queue={queue} onQueue={follow} />
        ) : (
          <FirstActions
            actions={actions}
            basis={workspace.tools}
            onDescribe={describe}
            onShowResults={() => setOrder(orderBy('result'))}
          />
        )}
        {budget.unreadable > 0 && (
          <Notice tone="warning">
            These figures leave out {plural(budget.unreadable, 'tool')} with broken JSON. Mend the JSON in Design.
          </Notice>
        )}
        <ToolTable
          budget={budget}
          rows={rows}
          latestRun={coverage.latest}
          order={order}
          onOrder={setOrder}
          chosenIds={chosenIds}
          onChoose={setChosenIds}
          activeId={queue?.toolIds[queue.at]}
          onDescribe={describe}
        />
      </div>
      <div className={styles.side}>
        <Summary budget={budget} settings={workspace.settings} />
        <CachingCard budget={budget} />
        <DeferralCard
          budget={budget}
          chosen={budget.lines.filter(({ id, definition }) => chosenIds.has(id) && canDefer(definition))}
          onDone={() => setChosenIds(new Set())}
        />
        <StrictCard budget={budget} />
      </div>
    </div>
  );
}
