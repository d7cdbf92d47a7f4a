import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { compareSides } from '../../../core/evals/compare';
import { runTitle } from '../../../core/evals/run-names';
import { type RunSide, sidesOf } from '../../../core/evals/summary';
import { useRunsState } from '../../../store/evals/runs';
import { useSetScreen } from '../../../store/evals/screen';
import { refOf, useBaseline } from '../../../store/evals/viewed';
import { Select } from '../../../ui/controls';
import { EmptyState } from '../../../ui/notices';
import { CaseChanges } from './CaseChanges';
import styles from './compare.module.css';
import { ToolChanges } from './ToolChanges';

export function CompareTab({ viewed }: { viewed: RunSide }): ReactNode {
  const setScreen = useSetScreen();
  const baseline = useBaseline(viewed);
  const sides = (useRunsState((state) => state.records) ?? []).flatMap(sidesOf);
  const comparable = sides.filter((side) => side !== viewed && side.run.dryRun === viewed.run.dryRun);
  const comparison = baseline && compareSides(baseline, viewed);

  if (comparable.length === 0) {
    return (
      <EmptyState title="Nothing to compare with yet">
        Edit a tool and run the cases again to see what the edit fixed and broke.
        {sides.length > 1 && ' A Dry run is never compared with a real one.'}
      </EmptyState>
    );
  }
  return (
    <div className={styles.tab}>
      <div className={styles.pickers}>
        <SidePicker
          label="Before"
          sides={comparable}
          value={baseline}
          onValue={(side) => setScreen({ baseline: refOf(side) })}
        />
        <ArrowRight aria-hidden />
        <SidePicker
          label="After"
          sides={sides}
          value={viewed}
          onValue={(side) => setScreen({ viewed: refOf(side), filter: undefined })}
        />
      </div>
      {baseline && comparison ? (
        <div className={styles.columns}>
          <CaseChanges comparison={comparison} after={viewed} />
          <ToolChanges before={baseline.run} after={viewed.run} />
        </div>
      ) : (
        <EmptyState title="No earlier run finished these cases">Choose a run to compare it with.</EmptyState>
      )}
    </div>
  );
}

interface SidePickerProps {
  label: string;
  sides: readonly RunSide[];
  value?: RunSide;
  onValue: (side: RunSide) => void;
}

function SidePicker({ label, sides, value, onValue }: SidePickerProps): ReactNode {
  function pick(index: string): void {
    const side = sides[Number(index)];
    if (side) onValue(side);
  }
  return (
    <label className={styles.picker}>
      {label}
      <Select
        value={value ? sides.indexOf(value) : -1}
        onValue={pick}
        options={sides.map(({ run, model }, index) => [index, `${runTitle(run)} · ${model}`])}
      >
        {!value && <option value={-1}>Choose a run</option>}
      </Select>
    </label>
  );
}
