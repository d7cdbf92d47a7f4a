import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { describeExpected, titleOf } from '../../../core/evals/describe';
import { runName } from '../../../core/evals/run-names';
import type { RunSide } from '../../../core/evals/summary';
import { toggled } from '../../../core/toggled';
import { useScreen, useSetScreen } from '../../../store/evals/screen';
import { Badge } from '../../../ui/Badge';
import { Checkbox } from '../../../ui/controls';
import { VirtualList } from '../../../ui/VirtualList';
import { CaseOutcome } from '../parts';
import styles from './cases.module.css';
import type { CaseRow } from './rows';

const ROW_HEIGHT = 37;

interface CaseTableProps {
  rows: readonly CaseRow[];
  faults: ReadonlyMap<string, string>;
  viewed?: RunSide;
}

export function CaseTable({ rows, faults, viewed }: CaseTableProps): ReactNode {
  const selected = useScreen((screen) => screen.selected);
  const openCaseId = useScreen((screen) => screen.openCaseId);
  const setScreen = useSetScreen();
  const ids = rows.filter(({ since }) => since !== 'deleted').map(({ evalCase }) => evalCase.id);

  function tick(changed: readonly string[], isOn: boolean): void {
    const next = toggled(selected, changed, isOn);
    setScreen({ selected: next, scope: next.size > 0 ? 'selected' : 'all' });
  }

  return (
    <>
      <div className={styles.head}>
        <Checkbox
          aria-label="Select every case shown"
          checked={ids.length > 0 && ids.every((id) => selected.has(id))}
          onValue={(isOn) => tick(ids, isOn)}
        />
        <div className={styles.cells}>
          <span>Case</span>
          <span className={styles.expectsHead}>Expects</span>
          <span className={styles.result}>{viewed ? runName(viewed.run) : 'Result'}</span>
        </div>
      </div>
      <VirtualList
        label="Cases"
        items={rows}
        rowHeight={ROW_HEIGHT}
        keyOf={({ evalCase }) => evalCase.id}
        activeIndex={rows.findIndex(({ evalCase }) => evalCase.id === openCaseId)}
      >
        {(row) => {
          const { id } = row.evalCase;
          return (
            <div className={styles.row} data-open={id === openCaseId}>
              <Checkbox
                aria-label={`Select “${titleOf(row.evalCase)}”`}
                checked={selected.has(id)}
                disabled={row.since === 'deleted'}
                title={row.since === 'deleted' ? 'This case was deleted after the run.' : undefined}
                onValue={(isOn) => tick([id], isOn)}
              />
              <button
                type="button"
                className={styles.cells}
                aria-expanded={id === openCaseId}
                onClick={() => setScreen({ openCaseId: id === openCaseId ? undefined : id })}
              >
                <Cells row={row} fault={faults.get(id)} hasRun={viewed !== undefined} />
              </button>
            </div>
          );
        }}
      </VirtualList>
    </>
  );
}

function Cells({
  row: { evalCase, summary, since },
  fault,
  hasRun,
}: {
  row: CaseRow;
  fault?: string;
  hasRun: boolean;
}): ReactNode {
  const absence = hasRun && !summary ? 'Not in this run' : 'Not run yet';
  return (
    <>
      <span className={styles.prompt}>
        <span className="clipped">{titleOf(evalCase) || 'New case'}</span>
        {evalCase.modelWritten && <Badge>Model-written</Badge>}
        {since && <Badge>{since === 'edited' ? 'Edited since' : 'Deleted since'}</Badge>}
      </span>
      <span className={styles.expects}>
        {fault && (
          <Badge tone="warning" icon={TriangleAlert} title={fault}>
            Check
          </Badge>
        )}
        <code className="clipped">{describeExpected(evalCase)}</code>
      </span>
      <span className={styles.result}>{summary?.outcome ? <CaseOutcome summary={summary} /> : absence}</span>
    </>
  );
}
